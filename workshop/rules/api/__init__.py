"""What a rule system declares and answers. All other code reaches the systems through these modules."""
