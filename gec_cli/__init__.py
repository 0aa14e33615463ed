"""An offline English grammar checker."""
