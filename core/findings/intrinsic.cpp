#include "core/findings/rule_context.h"
#include "core/support/text.h"

#include <QRegularExpression>

// One of the routines that the JVM has in hand-written machine code, or in C++:
//     97.0%  runtime stub  StubRoutines::sha256_implCompress

namespace asmheat {
namespace {

/// Empty for a routine that stands for no Java method.
Method javaMethodOfRoutine(const QString& routine)
{
    using Entry = std::pair<QLatin1StringView, QLatin1StringView>;
    static constexpr std::array routines{Entry("arraycopy"_L1, "java.lang.System::arraycopy"_L1),
                                         Entry("_fill"_L1, "java.util.Arrays::fill"_L1),
                                         Entry("sha1_"_L1, "sun.security.provider.SHA::implCompress"_L1),
                                         Entry("sha256"_L1, "sun.security.provider.SHA2::implCompress"_L1),
                                         Entry("sha512"_L1, "sun.security.provider.SHA5::implCompress"_L1),
                                         Entry("sha3_"_L1, "sun.security.provider.SHA3::implCompress"_L1),
                                         Entry("md5"_L1, "sun.security.provider.MD5::implCompress"_L1),
                                         Entry("aescrypt"_L1, "javax.crypto.Cipher::doFinal"_L1),
                                         Entry("ghash"_L1, "javax.crypto.Cipher::doFinal"_L1),
                                         Entry("chacha20"_L1, "javax.crypto.Cipher::doFinal"_L1),
                                         Entry("poly1305"_L1, "javax.crypto.Cipher::doFinal"_L1),
                                         Entry("crc32c"_L1, "java.util.zip.CRC32C::update"_L1),
                                         Entry("crc32"_L1, "java.util.zip.CRC32::update"_L1),
                                         Entry("adler32"_L1, "java.util.zip.Adler32::update"_L1),
                                         Entry("encodeblock"_L1, "java.util.Base64$Encoder::encode"_L1),
                                         Entry("decodeblock"_L1, "java.util.Base64$Decoder::decode"_L1),
                                         Entry("montgomery"_L1, "java.math.BigInteger::modPow"_L1),
                                         Entry("multiplytolen"_L1, "java.math.BigInteger::multiply"_L1),
                                         Entry("squaretolen"_L1, "java.math.BigInteger::multiply"_L1),
                                         Entry("muladd"_L1, "java.math.BigInteger::multiply"_L1),
                                         Entry("vectorizedmismatch"_L1, "java.util.Arrays::mismatch"_L1),
                                         Entry("indexof"_L1, "java.lang.String::indexOf"_L1)};
    static const QRegularExpression math(
        uR"((?:libm|SharedRuntime::d)(sinh?|cosh?|tanh?|exp|log10|log|pow|cbrt)(_stub)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (const QRegularExpressionMatch match = math.match(routine); match.hasMatch())
        return Method::java(u"java.lang.Math"_s, match.captured(1).toLower());
    const auto* found = std::ranges::find_if(
        routines, [&routine](const Entry& each) { return routine.contains(each.first, Qt::CaseInsensitive); });
    return found == routines.end() ? Method() : Method(found->second);
}

/// Empty unless the entry is of such a routine.
Method intrinsicIn(const StackEntry& entry)
{
    const QString& name = entry.method.name();
    const bool isInJvm = entry.tier == Tier::Jvm && containsAny(name, {"montgomery"_L1, "SharedRuntime::d"_L1});
    if (entry.kind == CodeKind::Stub || isInJvm)
        return javaMethodOfRoutine(name);
    // Of those that the JIT puts in line, these are loops over text and arrays. Most others are one instruction.
    const bool loops = entry.call == CallDecision::Outcome::Intrinsic &&
                       containsAny(name, {"StringLatin1::"_L1, "StringUTF16::"_L1, "StringCoding::"_L1,
                                          "ArraysSupport::"_L1, "Arrays::equals"_L1, "System::arraycopy"_L1}) &&
                       !name.endsWith("tChar"_L1);
    return loops ? entry.method : Method();
}

} // namespace

Findings Intrinsic::findIn(const RuleContext& context)
{
    const Attribution& attribution = context.profile().attribution;
    const auto ofStacks = mapped(std::views::iota(0, attribution.stacks.size()), [&attribution](int stack) {
        return intrinsicIn(attribution.stacks.innermost(stack));
    });
    std::map<Method, std::map<Method, double>> weights;
    for (const AttributedSample& sample : attribution.samples) {
        if (!ofStacks[sample.stack].isEmpty())
            weights[ofStacks[sample.stack]][context.innermostOf(sample).method] += sample.weight;
    }

    Findings findings;
    for (const auto& [method, routines] : weights) {
        const Method hottest =
            std::ranges::max_element(routines, {}, [](const auto& each) { return each.second; })->first;
        const Intrinsic found{method, hottest.isJava() ? Method() : hottest};
        const auto isInIt = [&](const AttributedSample& sample) { return ofStacks[sample.stack] == found.method; };
        findings.push_back(madeCertain(context.findingAt(found, {}, isInIt)));
    }
    return findings;
}

} // namespace asmheat
