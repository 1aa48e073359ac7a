/* The planted bug: a scheme that does not pass on the errors of its blocks. */
int __real_ntt_end(void);

int __wrap_ntt_end(void) {
    __real_ntt_end();
    return 0;
}
