#include "core/code/flow/loop_facts.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class StrideTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    /// Of the outermost loop. Zero stands for unknown.
    void isProvenOrLeftOut_data()
    {
        QTest::addColumn<QString>("program");
        QTest::addColumn<int>("step");
        QTest::addColumn<int>("elements");
        QTest::newRow("plain") << u"add $0x4,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 4 << 0;
        QTest::newRow("by lea and a copy")
            << u"mov %r10d,%eax/lea 0x40(%rax),%r10d/cmp %esi,%r10d/jl @0/ret"_s << 64 << 0;
        QTest::newRow("down to zero") << u"dec %ecx/jge @0/ret"_s << -1 << 0;
        QTest::newRow("in two parts") << u"inc %ecx/add $0x2,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 3 << 0;
        QTest::newRow("on the stack, over a call")
            << u"mov 0x8(%rsp),%ecx/inc %ecx/mov %ecx,0x8(%rsp)/call @90/mov 0x8(%rsp),%eax/cmp %ebp,%eax/jl @0/ret"_s
            << 1 << 0;
        QTest::newRow("parked in a vector register")
            << u"vmovd %ecx,%xmm1/mov (%rsi),%ecx/vmovd %xmm1,%ecx/inc %ecx/cmp %edx,%ecx/jl @0/ret"_s << 1 << 0;
        QTest::newRow("the same on both paths")
            << u"je @3/inc %ecx/jmp @4/add $0x1,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 1 << 0;
        QTest::newRow("compared a block earlier")
            << u"inc %ecx/cmp %edx,%ecx/jl @4/mov $0x1,%eax/jl @0/ret"_s << 1 << 0;
        QTest::newRow("on one path only") << u"je @2/inc %ecx/cmp %edx,%ecx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("a digit is no counter")
            << u"movzbl (%rsi),%eax/sub $0x30,%eax/cmp $0xa,%eax/jl @0/ret"_s << 0 << 0;
        QTest::newRow("multiplied too") << u"imul $0x3,%ecx,%ecx/inc %ecx/cmp %edx,%ecx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("overwritten by a division") << u"inc %edx/idiv %ecx/cmp %esi,%edx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("overwritten by an exchange") << u"inc %edx/xchg %edx,%ecx/cmp %esi,%edx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("moved by an inner loop")
            << u"inc %ebx/inc %ecx/cmp %esi,%ecx/jl @1/cmp %edx,%ecx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("moved by an inner loop of the same head")
            << u"inc %ecx/cmp %esi,%ecx/jl @0/cmp %edx,%ecx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("not what the branch tests") << u"inc %ecx/cmp %edx,%ecx/and %eax,%ebx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("two counters") << u"inc %ecx/sub $0x2,%edx/cmp %edx,%ecx/jl @0/ret"_s << 0 << 0;
        QTest::newRow("every element")
            << u"add 0x10(%rsi,%rcx,4),%eax/add 0x14(%rsi,%rcx,4),%eax/add $0x2,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 2
            << 2;
        QTest::newRow("every other element")
            << u"add 0x10(%rsi,%rcx,4),%eax/add $0x2,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 2 << 0;
        QTest::newRow("a vector of elements")
            << u"vpaddd 0x10(%rsi,%rcx,4),%ymm0,%ymm0/add $0x8,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 8 << 8;
        QTest::newRow("a counter of bytes")
            << u"vpaddd (%rsi,%rcx,1),%ymm0,%ymm0/add $0x20,%ecx/cmp %edx,%ecx/jl @0/ret"_s << 32 << 0;
        QTest::newRow("AArch64") << u"add w1, w1, #0x8/cmp w1, w12/add x3, x3, #0x10/b.lt @0/ret"_s << 8 << 0;
        QTest::newRow("AArch64, moved by a load too")
            << u"ldr x2, [x1], #8/add x1, x1, #0x8/cmp x1, x12/b.lt @0/ret"_s << 0 << 0;
    }

    void isProvenOrLeftOut()
    {
        QFETCH(const QString, program);
        const ListingPtr listing = listingOf(program.split(u'/'));
        const LoopFacts facts = factsOf(listing->code(), listing->code().forest.loops.at(0));
        QTEST(static_cast<int>(facts.step.value_or(0)), "step");
        QTEST(static_cast<int>(facts.elements.value_or(0)), "elements");
    }
};

const bool isStrideTestRegistered = registerTest<StrideTest>();

} // namespace

} // namespace asmheat::test

#include "stride_test.moc"
