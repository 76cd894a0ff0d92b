"""Leagues, Swiss and knock-out tournaments, online or round real tables."""
