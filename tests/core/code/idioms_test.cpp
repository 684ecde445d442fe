#include "core/compare/fingerprint.h"
#include "core/output/fact_page_text.h"
#include "core/pages/inspection.h"
#include "core/wording/idiom_words.h"
#include "core/wording/instruction_glossary.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

#include <QTest>

namespace asmheat::test {

namespace {

class IdiomsTest : public QObject
{
    Q_OBJECT

    static bool hasAny(const QString& name, Idiom idiom)
    {
        return std::ranges::any_of(forksOf(fixture(name)), [idiom](const ForkRef& fork) {
            return std::ranges::any_of(listingsOf(fork), [idiom](const ListingPtr& listing) {
                return listing->idioms().sums().at(std::to_underlying(idiom)).instructions > 0;
            });
        });
    }

private Q_SLOTS:
    /// Each line ends in its first label, if it has one.
    void everyIdiomOnEverySyntax_data()
    {
        QTest::addColumn<QString>("code");
        QTest::newRow("Intel") << uR"(mov DWORD PTR [rsp-0x14000],eax =prologue
        push rbp =prologue
        sub rsp,0x20 =prologue
        mov QWORD PTR [rsp+0x8],rdx =spill
        test rsi,rsi =null-check
        je @19 =null-check
        mov rax,QWORD PTR [r15+0x1b8] =allocation
        mov r10,rax =allocation
        add r10,0x10 =allocation
        cmp r10,QWORD PTR [r15+0x1c8] =allocation
        jae @90 =allocation
        mov QWORD PTR [r15+0x1b8],r10 =allocation
        lea r11,[r12+r9*8] =compressed-oop
        shr r11,0x9 =card-mark
        mov BYTE PTR [r8+r11*1],0x0 =card-mark
        lock add DWORD PTR [rsp-0x40],0x0 =fence
        add rsp,0x20 =epilogue
        pop rbp =epilogue
        ret =epilogue
        mov esi,0xfffffff6 =uncommon-trap
        call @99 ; {runtime_call UncommonTrapBlob} =uncommon-trap)"_s;
        QTest::newRow("AT&T") << uR"(mov 0x8(%rsi),%r10d =inline-cache
        cmp %r10,%rax =inline-cache
        jne @90 ; {runtime_call ic_miss_stub} =inline-cache
        nopl 0x0(%rax) =padding
        mov (%rsi),%rax
        or $0x1,%rax
        lock cmpxchg %rbx,(%rsi) =lock
        lock cmpxchg %ebx,0xc(%rsi)
        lock cmpxchg %r15,0x3e(%r10) =lock
        mov %rax,(%rsp)
        mov %rbx,%rdi
        call @92
        mov 0xc(%rax),%r9d
        test %r9d,%r9d =range-check
        jbe @93 =range-check
        test %rdx,0x20(%r15) =gc-barrier
        jne @91 =gc-barrier
        shl $0x3,%rcx
        xor %r8d,%r9d ; - org.openjdk.jmh.infra.Blackhole::consume@5 (line 9) =blackhole)"_s;
        QTest::newRow("AArch64") << uR"(sub x9, sp, #0x14, lsl #12 =prologue
        str xzr, [x9] =prologue
        sub sp, sp, #0x20 =prologue
        stp x29, x30, [sp, #16] =prologue
        ldr w10, [x1, #12] ; implicit exception: dispatches to 0x1 =implicit-null-check
        lsl x10, x10, #3 =compressed-oop
        ldr w11, [x10, #8] =type-check
        mov x12, #0x10000 ; {metadata('a/B')} =type-check
        movk x12, #0x1234 =type-check
        cmp w11, w12 =type-check
        b.ne @90 =type-check
        ldr w13, [x10, #12]
        cmp w2, w13 =range-check
        b.cs @91 =range-check
        ldr x0, [x28, #96] =allocation
        ldr x11, [x28, #112] =allocation
        add x14, x0, #0x18 =allocation
        cmp x14, x11 =allocation
        b.cs @92 =allocation
        str x14, [x28, #96] =allocation
        ldrsb w11, [x28, #56] =gc-barrier
        cbnz w11, @93 =gc-barrier
        lsr x11, x10, #9 =card-mark
        strb wzr, [x15, x11] =card-mark
        dmb ish =fence
        str w2, [sp, #8] =spill
        ldr x8, [x28, #840] =safepoint-poll
        ldr wzr, [x8] ; {poll} =safepoint-poll
        ldp x29, x30, [sp, #16] =epilogue
        add sp, sp, #0x20 =epilogue
        ret =epilogue)"_s;
        QTest::newRow("an allocation that closes a loop") << uR"(mov %r9,0x118(%r15) =allocation
        prefetchw 0xc0(%r9) =allocation
        movq $0x1,(%rax) =allocation
        mov %rdi,0x10(%rax)
        mov 0x118(%r15),%rax =allocation
        lea 0x18(%rax),%r9 =allocation
        cmp 0x128(%r15),%r9 =allocation
        jb @0 =allocation
        inc %ebx)"_s;
        QTest::newRow("a test for an interface") << uR"(movabs $0x800001000,%rax ; {metadata('a/I')} =type-check
        mov 0x20(%rsi),%r11 =type-check
        cmp %rax,%r11 =type-check
        je @12 =type-check
        mov 0x28(%rsi),%rdi =type-check
        mov (%rdi),%ecx =type-check
        add $0x8,%rdi =type-check
        test %rax,%rax =type-check
        repnz scas %es:(%rdi),%rax =type-check
        jne @11 =type-check
        mov %rax,0x20(%rsi) =type-check
        jne @90 =type-check
        inc %ebx)"_s;
        QTest::newRow("the same on AArch64") << uR"(ldr x5, [x4, #40] =type-check
        ldr w2, [x5] =type-check
        add x5, x5, #0x8 =type-check
        cmp sp, xzr =type-check
        cbz x2, @10 =type-check
        ldr x8, [x5], #8 =type-check
        cmp x0, x8 =type-check
        b.eq @10 =type-check
        sub x2, x2, #0x1 =type-check
        cbnz x2, @5 =type-check
        b.ne @12 =type-check
        str x0, [x4, #32] =type-check
        add w1, w1, #0x1)"_s;
        QTest::newRow("a hashed test for an interface") << uR"(mov 0xa8(%rsi),%r11 =type-check
        mov %r11,%rdx =type-check
        shl $0x2f,%rdx =type-check
        jns @9 =type-check
        popcnt %rdx,%rdx =type-check
        mov 0x28(%rsi),%rbx =type-check
        cmp (%rbx,%rdx,8),%rax =type-check
        je @10 =type-check
        call @90 ; {runtime_call Stub::lookup_secondary_supers_table_slow_path} =type-check
        inc %rdi =type-check
        test %rdi,%rdi =type-check
        je @91 =type-check
        inc %ebx)"_s;
        QTest::newRow("a program's own table by bitmap") << uR"(mov 0x10(%rsi),%rdx
        shl $0x2f,%rdx
        jns @90
        popcnt %rdx,%rdx
        mov 0x18(%rsi),%rbx
        cmp %edx,%ecx
        jle @91
        cmp 0x10(%rbx,%rdx,8),%rax)"_s;
        QTest::newRow("the stubs of JDK 25") << uR"(mov 0x8(%rsi),%r10d =inline-cache
        cmp 0x8(%rax),%r10d =inline-cache
        jne @90 ; {runtime_call Shared Runtime ic_miss_blob} =inline-cache
        cmp 0xc(%rsi),%edi =range-check
        jae @10 =range-check
        call @91 ; {runtime_call C2 Runtime new_instance} =allocation
        call @92 ; {runtime_call C2 Runtime complete_monitor_locking} =lock
        mov 0x520(%r15),%rbx
        lock cmpxchg %rbx,0x3e(%r10) =lock
        ret
        call @93 ; {runtime_call C1 Runtime throw_range_check_failed_blob} =range-check)"_s;
        QTest::newRow("generational ZGC") << uR"(shr $0xd,%rax ; {barrier format=0} =gc-barrier
        ja @90 =gc-barrier
        testl $0xeae0,0x18(%rsi) =gc-barrier
        jne @12 ; {barrier format=4} =gc-barrier
        mov %rdx,%r10
        shl $0xd,%r10 ; {barrier format=0} =gc-barrier
        or $0x1510,%r10 =gc-barrier
        mov %r10,0x18(%rsi) ; {barrier format=5}
        movq $0x1510,0x20(%rsi)
        add $0x10,%rsp ; {barrier format=6} =epilogue
        pop %rbp =epilogue
        ret =epilogue
        push %r15
        mov 0x338(%r10),%r15
        pop %r15
        jmp @4)"_s;
        QTest::newRow("generational ZGC on AArch64") << uR"(mov w9, #0xeae0 ; {barrier format=3} =gc-barrier
        tst x8, x9 =gc-barrier
        b.ne @90 =gc-barrier
        mov w9, #0x1510 ; {barrier format=2} =gc-barrier
        orr x9, x9, x2, lsl #16 =gc-barrier
        str x9, [x1, #24])"_s;
        QTest::newRow("checks that share a trap") << uR"(cmp %esi,%ecx =range-check
        jae @7 =range-check
        cmp %esi,%edx =range-check
        jae @9 =range-check
        cmp %esi,%edi
        jl @0
        ret
        add $0x2,%edi
        jmp @10
        inc %edi
        mov $0xffffffe4,%esi =uncommon-trap
        call @99 ; {runtime_call UncommonTrapBlob} =uncommon-trap)"_s;
        QTest::newRow("a null pointer and a zero divisor") << uR"(test %rsi,%rsi =null-check
        je @6 =null-check
        test %ecx,%ecx
        je @8
        idiv %ecx
        ret
        mov $0xfffffff6,%esi =uncommon-trap
        call @99 ; {runtime_call UncommonTrapBlob} =uncommon-trap
        mov $0xffffff7e,%esi =uncommon-trap
        call @99 ; {runtime_call UncommonTrapBlob} =uncommon-trap)"_s;
        QTest::newRow("a store's barrier is no entry barrier") << uR"(mov %eax,-0x14000(%rsp) =prologue
        sub $0x20,%rsp =prologue
        cmpb $0x0,0x38(%r15) =gc-barrier
        jne @90 =gc-barrier)"_s;
        QTest::newRow("AArch64's entry barrier") << uR"(sub x9, sp, #0x14, lsl #12 =prologue
        str xzr, [x9] =prologue
        sub sp, sp, #0x20 =prologue
        stp x29, x30, [sp, #16] =prologue
        ldr w8, @80 =prologue
        ldr w9, [x28, #32] =prologue
        cmp x8, x9 =prologue
        b.ne @90 =prologue
        stlr w2, [x1] =fence)"_s;
    }

    void everyIdiomOnEverySyntax()
    {
        QFETCH(const QString, code);
        QStringList lines;
        QStringList expected;
        for (const auto all = code.split(u'\n'); const QString& line : all) {
            lines << line.section(u" ="_s, 0, 0).trimmed();
            expected << lines.last() + u" ="_s + line.section(u" ="_s, 1);
        }
        const ListingPtr listing = listingOf(lines);
        for (const int index : indicesOf(lines))
            QCOMPARE(lines[index] + u" ="_s + labelsAt(*listing, index).value(0), expected[index]);
    }

    void aLineCutAnywhereIsStillExplained_data() { everyIdiomOnEverySyntax_data(); }

    void aLineCutAnywhereIsStillExplained()
    {
        QFETCH(const QString, code);
        QStringList whole;
        for (const auto all = code.split(u'\n'); const QString& line : all)
            whole << line.section(u" ="_s, 0, 0).trimmed();
        for (const int index : indicesOf(whole)) {
            for (qsizetype length = whole[index].section(u' ', 0, 0).size(); length < whole[index].size(); ++length) {
                QStringList lines = whole;
                lines[index].truncate(length);
                const ListingPtr listing = listingOf(lines);
                QCOMPARE(countOf(listing->code().operations), countOf(lines));
                QCOMPARE(countOf(fingerprintsOf(listing->code())), countOf(lines));
                QVERIFY(pageAsText(inspect(*listing, {index, index + 1}, index, {}))
                            .contains(lines[index].section(u' ', 0, 0)));
            }
        }
    }

    void aListingCutAnywhereIsStillLabelled_data() { everyIdiomOnEverySyntax_data(); }

    void aListingCutAnywhereIsStillLabelled()
    {
        QFETCH(const QString, code);
        QStringList lines;
        for (const auto all = code.split(u'\n'); const QString& line : all) {
            lines << line.section(u" ="_s, 0, 0).trimmed();
            // Its label may wait for the lines below, but must be no other.
            const QString label = labelsAt(*listingOf(lines), 0).value(0);
            QVERIFY2(label.isEmpty() || label == all.front().section(u" ="_s, 1), qPrintable(line));
        }
    }

    void anUnnamedStubBeforeTheVerifiedEntryIsTheInlineCaches()
    {
        const QByteArray check =
            "0x7f0000001000: cmp 0x8(%rsi),%eax\n0x7f0000001004: jne 0x7f0000000100 ; {runtime_call}\n"
            "0x7f000000100a: nop\n";
        const auto labelsBefore = [&check](const QByteArray& marker) {
            return labelsAt(*firstListing(parsed(check + marker + "0x7f000000100b: inc %eax\n0x7f000000100d: ret\n")),
                            0);
        };
        QCOMPARE(labelsBefore("[Verified Entry Point]\n"), QStringList{u"inline-cache"_s});
        QCOMPARE(labelsBefore({}), QStringList());
    }

    void aFenceIsExplainedByWhatItOrders()
    {
        const auto explained = [](const QString& line) {
            return pageAsText(inspect(*listingOf({line, u"add x1, x1, x2"_s}), {0, 1}, 0, {})).simplified();
        };
        QVERIFY(explained(u"dmb ishst"_s).contains(u"earlier stores before later stores"_s));
        QVERIFY(!explained(u"dmb ishst"_s).contains(u"volatile"_s));
        QVERIFY(explained(u"dmb ishld"_s).contains(u"earlier loads before all later"_s));
        QVERIFY(explained(u"dmb ish"_s).contains(u"all earlier loads and stores before all later"_s));
    }

    void collectorsAreToldApart()
    {
        QVERIFY(hasAny(u"pair-gc-barrier-a.log"_s, Idiom::GcBarrier));
        QVERIFY(hasAny(u"pair-gc-barrier-b.log"_s, Idiom::CardMark));
        QVERIFY(!hasAny(u"pair-gc-barrier-b.log"_s, Idiom::GcBarrier));
    }

    void aTrapsReasonIsNamedOnlyWhereItIsKnown()
    {
        QCOMPARE(nameOfReason(3, {}), u"range check"_s);
        QCOMPARE(nameOfReason(19, u"JDK 1.8.0_292, VM 25.292-b10"_s), u"unstable if"_s);
        QCOMPARE(nameOfReason(23, u"JDK 17.0.2, OpenJDK"_s), u"unstable if"_s);
        QCOMPARE(nameOfReason(23, u"JDK 14, OpenJDK"_s), QString());
    }

    void nearlyEveryInstructionHasItsWords()
    {
        int all = 0;
        int unknown = 0;
        for (const auto names = everyLog(); const QString& name : names) {
            for (const ForkRef& fork : forksOf(fixture(name))) {
                for (const CodePtr& code : codeOf(fork, Scope::All)) {
                    all += countOf(code->operations);
                    unknown += static_cast<int>(std::ranges::count_if(code->operations, [&code](const Operation& each) {
                        return describeOperation(*code->isa, each).isEmpty();
                    }));
                }
            }
        }
        QCOMPARE_LT(unknown, all / 100);
    }
};

const bool isIdiomsTestRegistered = registerTest<IdiomsTest>();

} // namespace

} // namespace asmheat::test

#include "idioms_test.moc"
