#pragma once

#include "core/model/log.h"

namespace asmheat {

/// Whether a JVM with this main class or jar, and these arguments, is a build tool's own.
bool isCommandOfBuildTool(const QString& command);
Program programOf(const Samples& samples);
Setup setupOf(const JvmIdentity& jvm);
/// Without a fork.
Benchmark benchmarkOf(const Program& program);
/// Why a slice is refused that leaves nothing.
Error emptySlice(const Samples& samples);

} // namespace asmheat
