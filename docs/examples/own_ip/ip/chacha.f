chacha_core.sv
chacha.sv
