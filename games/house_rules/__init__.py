"""The house rules as people meet them: chosen, described, saved, taught and scored."""
