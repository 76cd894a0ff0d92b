"""Sign in with Chinchón: OAuth 2 by Authlib. An app gets ordinary tokens."""
