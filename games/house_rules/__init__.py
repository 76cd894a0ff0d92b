"""House rules: the picker, saved rules, the rules page and the showdown scorer."""
