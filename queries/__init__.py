"""Database plumbing that every app may use. It knows none of them."""
