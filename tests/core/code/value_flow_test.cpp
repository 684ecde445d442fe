#include "core/code/flow/value_flow.h"
#include "core/profile/attribution/blame.h"
#include "core/profile/profiled_code.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class ValueFlowTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aValueIsFollowedThroughRegistersFlagsAndSlots()
    {
        const ListingPtr listing = listingOf(
            u"mov $0x1,%eax/add %ebx,%eax/mov %eax,0x8(%rsp)/mov $0x2,%eax/mov 0x8(%rsp),%ebx/cmp %eax,%ebx/90|jl @0/ret"_s
                .split(u'/'));
        const auto flowAt = [&listing](int index) { return ValueTracer(listing->code()).flowAt(index); };
        // The second comes round the loop.
        QCOMPARE(flowAt(1).sources, (std::vector{0, 4}));
        QCOMPARE(flowAt(1).uses, std::vector{2});
        QCOMPARE(flowAt(2).uses, std::vector{4});
        QCOMPARE(flowAt(6).sources, std::vector{5});
    }

    void aJumpThatNeverRanGetsNoBlame()
    {
        const ListingPtr listing = listingOf(
            u"10|inc %eax/10|cmp %eax,%ebx/10|jne @5/xor %ecx,%ecx/jmp @0/60|add %ecx,%edx/jmp @0"_s.split(u'/'));
        QCOMPARE(listing->profiled().blames.heatOn(4), 0.0);
    }
};

const bool isValueFlowTestRegistered = registerTest<ValueFlowTest>();

} // namespace

} // namespace asmheat::test

#include "value_flow_test.moc"
