"""The rules of play on positions packed into bytes, and the validation of users' positions."""
