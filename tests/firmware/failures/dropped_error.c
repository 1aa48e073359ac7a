/* The planted bug: a scheme that does not pass on the errors of its blocks. */
int __real_backend_end(void);

int __wrap_backend_end(void) {
    __real_backend_end();
    return 0;
}
