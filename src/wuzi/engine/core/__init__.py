"""The Numba kernels. Importing a module here compiles its kernels, or loads them from the cache."""
