"""What happens to an account: sign-up, guests, e-mail, relations, export and closing."""
