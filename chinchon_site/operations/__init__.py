"""What an operator needs: probes, metrics, logs and backups."""
