# Writes pqvp.1 from the help of the program PQVP.

function(append_help)
  execute_process(COMMAND "${PQVP}" ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\\" "\\e" escaped "${help}")
  string(REPLACE "-" "\\-" escaped "${escaped}")
  string(REGEX REPLACE "\n(['.])" "\n\\\\&\\1" escaped "${escaped}")
  set(page "${page}.nf\n${escaped}.fi\n" PARENT_SCOPE)
  set(help "${help}" PARENT_SCOPE)
endfunction()

set(page [[
.TH PQVP 1
.SH NAME
pqvp \- virtual prototype and co-simulation for post-quantum cryptography hardware
.SH DESCRIPTION
]])
append_help()
string(APPEND page ".SH COMMANDS\n")
string(REGEX MATCHALL "\n  [a-z]+" commands "${help}")
foreach(command IN LISTS commands)
  string(STRIP "${command}" command)
  string(APPEND page ".SS ${command}\n")
  append_help(${command})
endforeach()
string(APPEND page [[
.SH EXIT STATUS
0 for success, 1 for a failed check, 123 if the firmware crashed, 124 at a limit, 125 for bad usage
or input, and 128 plus the number of a signal. The command run passes on the firmware's own status.
.SH ENVIRONMENT
.TP
.B PQVP_CACHE_DIR
The folder for built RTL and synthesis results; by default ~/.cache/pqvp.
.TP
.B PQVP_CACHE_MB
The size to which that folder is kept; by default 512.
.TP
.B PQVP_RTL_COVERAGE
A folder into which RTL writes Verilator's coverage counts.
.TP
.B PQVP_SLURM_LATENCY
The seconds for which --slurm waits for results after its job has ended; by default 60.
.SH SEE ALSO
The manual in share/doc/pqvp.
]])
file(WRITE pqvp.1 "${page}")
