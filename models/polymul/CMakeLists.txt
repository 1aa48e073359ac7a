pqvp_folder(SOURCES polymul.cpp arguments.cpp PUBLIC models_fields PRIVATE PkgConfig::gmp)

# At -O2, GCC leaves the loops of the products scalar.
target_compile_options(models_polymul PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
