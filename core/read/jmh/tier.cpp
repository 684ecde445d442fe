#include "core/read/jmh/tier.h"

#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {

namespace {

std::optional<Tier> tierOfJit(const QString& source, const Method& method)
{
    const QString compiler = source.section(u',', 0, 0);
    if (source.endsWith("level 0"_L1) || method.printed().endsWith("[nativewrapper]"_L1))
        return Tier::NativeWrapper;
    if (source.endsWith("level 2"_L1) || source.endsWith("level 3"_L1))
        return Tier::C1Profiling;
    if (compiler == "c1"_L1 || compiler == "c2"_L1)
        return compiler == "c1"_L1 ? Tier::C1 : Tier::C2;
    if (compiler == "jvmci"_L1)
        return Tier::Jvmci;
    if (method.printed().endsWith("[Falcon]"_L1))
        return Tier::Falcon;
    const bool isCompiled =
        containsAny(source, {", level "_L1, "compiled"_L1}) || (source.isEmpty() && method.isJava());
    return isCompiled ? std::optional(Tier::Compiled) : std::nullopt;
}

} // namespace

Origin withTier(Origin origin)
{
    // Old versions of JMH, and Zing, list each piece of the interpreter as a stub: `iaload 46 iaload`.
    static const QRegularExpression ofInterpreter(
        uR"(^(wide )?(\w+) \d+ \2$|entry points?\b|^(throw )?exception (handling|entrypoints))"_s);
    const QString source = origin.source.toLower();
    if (const auto jit = tierOfJit(source, origin.method))
        origin.tier = *jit;
    else if (source.contains("interpreter"_L1) ||
             (source.contains("stub"_L1) && origin.method.name().contains(ofInterpreter)))
        origin.tier = Tier::Interpreter;
    else if (source.contains("stub"_L1) || !origin.stub.isEmpty() || (source.isEmpty() && origin.method.isNamed()))
        origin.tier = Tier::Stub;
    else
        origin.tier = tierOfNative(Method::native(origin.method.printed(), origin.source));
    return origin;
}

Tier tierOfNative(const Method& function)
{
    const QString binary = function.binary().toLower();
    if (containsAny(binary, {"kernel"_L1, "vmlinux"_L1, "ntoskrnl"_L1}))
        return Tier::Kernel;
    if (containsAny(binary, {"hsdis"_L1, "libopcodes"_L1, "libcapstone"_L1, "libasyncprofiler"_L1}))
        return Tier::Profiler;
    if (containsAny(binary, {"libjvm"_L1, "jvm.dll"_L1})) {
        const bool logs =
            containsAny(function.name(), {"Stream::"_L1, "ElfSymbolTable"_L1, "ElfStringTable"_L1, "decode_env"_L1,
                                          "Disassembler"_L1, "ttyLocker"_L1}) &&
            !containsAny(function.name(), {"vframe"_L1, "ReadStream"_L1, "SignatureStream"_L1, "codeStream"_L1});
        return logs ? Tier::Profiler : Tier::Jvm;
    }
    const bool isUnknown = binary.isEmpty() || binary.contains("unknown"_L1) || binary.startsWith("perf-"_L1);
    return isUnknown ? Tier::Unknown : Tier::Library;
}

} // namespace asmheat
