pqvp_folder(SOURCES matmul.cpp PUBLIC models_accelerator)

# At -O2, GCC leaves the loops of the products scalar.
target_compile_options(models_matmul PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>)
