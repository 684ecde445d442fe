#pragma once

namespace asmheat {

/// Runs the subcommand that the first argument names, or else the window. It returns the exit status.
int runProgram(int argc, char** argv);

} // namespace asmheat
