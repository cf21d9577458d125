"""The club's roster: from a spreadsheet of members to accounts and sign-in cards."""
