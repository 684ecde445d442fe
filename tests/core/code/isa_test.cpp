#include "core/code/isa/known_sets.h"
#include "core/code/isa/operation_class.h"
#include "tests/support/logs.h"
#include "tests/support/registry.h"

namespace asmheat::test {

namespace {

class IsaTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void decodesEverySpelling_data()
    {
        QTest::addColumn<QString>("set");
        QTest::addColumn<QString>("mnemonic");
        QTest::addColumn<Control>("control");
        QTest::addColumn<quint64>("target");
        const auto x86 = [](const char* text, const char* mnemonic, Control control, quint64 target = 0) {
            QTest::newRow(text) << u"x86-64"_s << QString::fromLatin1(mnemonic) << control << target;
        };
        const auto arm = [](const char* text, const char* mnemonic, Control control, quint64 target = 0) {
            QTest::newRow(text) << u"aarch64"_s << QString::fromLatin1(mnemonic) << control << target;
        };
        x86("jl     0x00007f0000001040", "jl", Control::Branch, 0x7f0000001040);
        x86("jge\t\t0x7f0000001040", "jge", Control::Branch, 0x7f0000001040);
        x86("jnl     7f0000001040h", "jnl", Control::Branch, 0x7f0000001040);
        x86("75 2d        jne    45    ; 0x7f0000001040", "jne", Control::Branch, 0x7f0000001040);
        x86("jmpq   Stub::jshort_arraycopy+120 0x0x7f0000001040", "jmpq", Control::Jump, 0x7f0000001040);
        x86("jmpq   *0x40(%rbx)", "jmpq", Control::Jump);
        x86("jmp    QWORD PTR [rbx+0x40]", "jmp", Control::Jump);
        x86("jne    0x00007f00", "jne", Control::Branch);
        x86("call   indirect r10", "call", Control::Call);
        x86("callq  0x00007f0000000040", "callq", Control::Call, 0x7f0000000040);
        x86("movabs $0x7f0000001040,%r10", "movabs", Control::Next);
        x86("test   %eax,0x15ed17aa(%rip)        # 0x00007f0000001040", "test", Control::Next);
        x86("rex.W pushq 0x8(%rsp)", "rex.W pushq", Control::Next);
        x86("repz retq", "repz retq", Control::Return);
        x86("(bad)", "(bad)", Control::Next);
        arm("b.ne\t0x00007f0000001040  // b.any", "b.ne", Control::Branch, 0x7f0000001040);
        arm("b.lt\t\t#0x7f0000001040", "b.lt", Control::Branch, 0x7f0000001040);
        arm("b.ne    #-0x74", "b.ne", Control::Branch, firstAddress - 0x74);
        arm("tbz w10, #3, 0x00007f0000001040", "tbz", Control::Branch, 0x7f0000001040);
        arm("adr x9, 0x00007f0000001040", "adr", Control::Next);
        arm("bic x9, x9, x1", "bic", Control::Next);
        arm("blr x8", "blr", Control::Call);
        arm("br x9", "br", Control::Jump);
    }

    void decodesEverySpelling()
    {
        QFETCH(const QString, set);
        const QString context = set == u"aarch64" ? u"add x1, x2, #0x1"_s : u"add %rax,%rbx"_s;
        const ListingPtr listing = listingOf({QString::fromLatin1(QTest::currentDataTag()), context});
        const Operation& operation = listing->code().operations[0];
        QCOMPARE(listing->code().isa->name(), set);
        QTEST(toText(operation.mnemonic), "mnemonic");
        QTEST(operation.control, "control");
        QTEST(quint64{operation.target.value_or(0)}, "target");
    }

    void tellsRegistersFromNumbersAndWords()
    {
        const auto textsOf = [](const InstructionSet& set, std::string_view operands, TokenKind kind) {
            QStringList texts;
            for (const Token& token : set.tokenize(operands)) {
                if (token.kind == kind)
                    texts << toText(token.text);
            }
            return texts.join(u' ');
        };
        QCOMPARE(textsOf(x86Set(), "-0x10(%r8,%r9d,1),%ymm15", TokenKind::Register), u"%r8 %r9d %ymm15"_s);
        QCOMPARE(textsOf(x86Set(), "dword ptr [rdx+rcx*4+10h],ah", TokenKind::Register), u"rdx rcx ah"_s);
        QCOMPARE(textsOf(x86Set(), "dword ptr [rdx+rcx*4+0ah],1h", TokenKind::Number), u"4 0ah 1h"_s);
        QCOMPARE(textsOf(aarch64Set(), "v16.4s, [sp,#-16]!, sxtw #3", TokenKind::Number), u"#-16 #3"_s);
        QCOMPARE(textsOf(aarch64Set(), "v16.4s, [sp,#-16]!, sxtw #3", TokenKind::Register), u"v16.4s sp"_s);
    }

    void otherSetsKnowTheirBranches_data()
    {
        QTest::addColumn<QStringList>("lines");
        const auto add = [](const char* name, const QString& lines) { QTest::newRow(name) << lines.split(u'\n'); };
        add("x86", u"mov 0x8(%ecx),%eax\ncall @90\njl @0\nret"_s);
        add("arm", u"ldr r0, [r1, #8]\nbl @90\nblt @0\nbx lr"_s);
        add("riscv64", u"lw t0,16(a1)\njal ra, @90\nblt t0, t2, -8\nret"_s);
        add("ppc64", u"lwz r14,12(r3)\nbl @90\nblt+ cr5, @0\nblr"_s);
        add("s390x", u"llgf %r8,12(%r2)\nbrasl %r14, @90\ncrjl %r8,%r9, @0\nbr %r14"_s);
    }

    /// As llvm-mca gives them for Ice Lake.
    void latenciesAreThoseOfLlvm()
    {
        for (const auto& [name, cycles] :
             {std::pair("vpmullq", 15), std::pair("vpmulld", 10), std::pair("vroundsd", 8), std::pair("vhaddpd", 6),
              std::pair("vphaddd", 3), std::pair("vmulsd", 4), std::pair("imul", 3), std::pair("pdep", 3),
              std::pair("pext", 3), std::pair("bsr", 3), std::pair("vdivsd", 14), std::pair("vpaddd", 1)})
            QCOMPARE(latencyOf({.name = name}), cycles);
    }

    void otherSetsKnowTheirBranches()
    {
        QFETCH(const QStringList, lines);
        const ListingPtr listing = listingOf(lines);
        const MachineCode& code = listing->code();
        QCOMPARE(code.isa->name(), QLatin1StringView(QTest::currentDataTag()));
        QCOMPARE(code.operations | std::views::transform(&Operation::control) | std::ranges::to<std::vector>(),
                 (std::vector{Control::Next, Control::Call, Control::Branch, Control::Return}));
        QCOMPARE(code.graph.jumpTarget(2), 0);
    }
};

const bool isIsaTestRegistered = registerTest<IsaTest>();

} // namespace

} // namespace asmheat::test

#include "isa_test.moc"
