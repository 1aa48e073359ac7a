pqvp_folder(
  SYSTEMC SOURCES address_space.cpp bit_operations.cpp cpu.cpp decoder.cpp disassembler.cpp hart.cpp hooks.cpp
          instruction_cache.cpp interpreter.cpp isa.cpp machine.cpp pmp.cpp rehearsal.cpp socket_port.cpp
          timing.cpp
          jit/access_checks.cpp jit/block.cpp jit/code_buffer.cpp jit/code_cache.cpp jit/device_calls.cpp
          jit/execute_rights.cpp jit/portable_backend.cpp jit/portable_code.cpp jit/translator.cpp jit/x86_backend.cpp
          jit/x86_bit_operations.cpp jit/x86_block.cpp jit/x86_gates.cpp
          jit/x86_operations.cpp jit/x86_places.cpp
  PUBLIC models_common
  PRIVATE asmjit::asmjit)
