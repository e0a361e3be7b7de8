"""The screens and dialogs, and the shell that stacks them."""
