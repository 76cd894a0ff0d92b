"""What a site of several processes needs: Redis, Celery, PostgreSQL and agreement on settings."""
