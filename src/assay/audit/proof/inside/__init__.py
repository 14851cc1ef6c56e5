"""The programs that run inside the sandbox. They may import only the standard library and each other."""
