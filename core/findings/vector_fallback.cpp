#include "core/findings/rule_context.h"
#include "core/support/text.h"

#include <QRegularExpression>

// The Vector API's plain Java, which runs wherever C2 has no intrinsic for an operation or cannot tell the species:
//     21.4%  c2  jdk.incubator.vector.IntVector::bOpTemplate
//      9.8%  c2  jdk.incubator.vector.IntVector::lambda$compareTemplate$56

namespace asmheat {

Findings VectorFallback::findIn(const RuleContext& context)
{
    static const QRegularExpression worksByLane(
        uR"(^jdk\.incubator\.vector\..*::(lambda\$|([ubtrv]|ld|st|ldLong|stLong)Op|bTest|rvOp))"_s);
    const auto isLaneCode = [](const StackEntry& entry) {
        return entry.method.name().startsWith("jdk.incubator.vector."_L1) && entry.method.name().contains(worksByLane);
    };
    // The JIT makes vector instructions of some of this code too.
    const SampleFilter isWithin = samplesWithin(context.profile(), isLaneCode);
    Finding finding = context.findingAt({}, {}, [&isWithin](const AttributedSample& sample) {
        return isWithin(sample) && (!sample.instruction || sample.instruction->semantics().vectorBits == 0);
    });
    if (finding.samples.empty())
        return {};

    const Attribution& attribution = context.profile().attribution;
    const AttributedSample& hottest = attribution.samples[finding.samples.front()];
    finding.evidence = VectorFallback{
        attribution.stacks.innermost(attribution.stacks.find(hottest.stack, isLaneCode).value_or(0)).method};
    for (const int index : finding.samples) {
        if (const auto& instruction = attribution.samples[index].instruction)
            finding.instructions.push_back(*instruction);
    }
    return {madeCertain(finding)};
}

} // namespace asmheat
