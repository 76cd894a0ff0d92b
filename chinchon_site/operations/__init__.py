"""What an operator needs: variables, the data folder, `--full`, probes, logs and backups."""
