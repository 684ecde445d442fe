#include "core/wording/idiom_words.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <array>

namespace asmheat {

const IdiomWords& wordsOf(Idiom idiom)
{
    static constexpr std::array<IdiomWords, idiomCount> words{{
        {u"padding", u"padding",
         u"It does nothing but align what follows, such as a loop or a call that may be patched. Its samples belong to "
         u"the instruction before it."},
        {u"fence", u"fence", u"It keeps memory accesses in order, as other threads see them."},
        {u"lock", u"lock",
         u"It takes or releases an object's monitor, for a synchronized block or method. Without contention that is "
         u"one atomic operation; otherwise the runtime takes over."},
        {u"safepoint-poll", u"safepoint poll",
         u"Here the thread checks whether the JVM wants it to stop, for a collection or a deoptimisation. The check is "
         u"cheap, but often collects the samples of the code before it."},
        {u"inline-cache", u"inline cache",
         u"A virtual call remembers the class that it saw last, and the callee checks that the receiver is of that "
         u"class. If not, the runtime links the call anew."},
        {u"prologue", u"prologue",
         u"It checks that there is stack enough, builds the method's frame, and may tell the collector that the method "
         u"is in use. Heat here is the cost of a call that was not inlined."},
        {u"epilogue", u"epilogue",
         u"It takes down the method's frame and returns. Heat here is the cost of a call that was not inlined."},
        {u"uncommon-trap", u"uncommon trap",
         u"The compiler assumed that this path is never taken, and compiled no code for it. If it is taken, the method "
         u"goes on in the interpreter and may be compiled again."},
        {u"jmh-loop", u"JMH loop",
         u"JMH's measuring loop counts the operation and reads the flag that ends the iteration. It is no part of the "
         u"benchmark, but is in its score."},
        {u"allocation", u"allocation",
         u"It takes memory from the thread's own buffer by moving a pointer, and writes the object's header. Only a "
         u"full buffer calls the runtime."},
        {u"gc-barrier", u"GC barrier",
         u"The collector must hear of this read or write of a reference while it runs beside the program. The fast "
         u"path is a test or two, and the rest is out of line."},
        {u"card-mark", u"card mark",
         u"After a reference is stored, one byte marks that part of the heap as changed. A young collection then scans "
         u"only the marked parts."},
        {u"implicit-null-check", u"implicit null check",
         u"This access doubles as the check for null, at no cost. A null pointer makes it fault, and the JVM turns the "
         u"signal into the exception."},
        {u"null-check", u"null check",
         u"It tests a reference for null before its use. The compiler could not leave that to a memory access nearby."},
        {u"range-check", u"range check",
         u"One unsigned comparison checks that an index is neither negative nor past the array's end. In a counted "
         u"loop the compiler usually moves it out."},
        {u"type-check", u"type check",
         u"It compares an object's class with the expected one. Casts, instanceof, array stores and the guards of "
         u"inlined virtual calls all look like this."},
        {u"compressed-oop", u"compressed oop",
         u"References are stored as 32 bits, and shifted to get the address or back. It is the price of smaller "
         u"objects in heaps under 32 GB."},
        {u"spill", u"spill",
         u"The compiler ran out of registers or must survive a call, so it parks a value on the stack or in a vector "
         u"register. Many in a hot loop point to too much inlining or unrolling."},
        {u"blackhole", u"Blackhole",
         u"JMH's Blackhole uses the result, so that the compiler cannot drop the work. It is no part of the benchmark, "
         u"but is in its score."},
    }};
    return words.at(std::to_underlying(idiom));
}

QStringView explanationOf(FenceKind kind)
{
    switch (kind) {
    case FenceKind::StoresBeforeLoads:
        return u"It keeps later loads from passing earlier stores, as a volatile write must. The processor waits for "
               u"its pending stores, and the samples land on the next instruction.";
    case FenceKind::AllBeforeAll:
        return u"It keeps all earlier loads and stores before all later ones. HotSpot uses it for volatile accesses "
               u"and locks, and to publish an object with final fields.";
    case FenceKind::StoresBeforeStores:
        return u"It keeps earlier stores before later stores, and leaves loads free. HotSpot uses it after an "
               u"allocation, so that no thread sees the object before its header and fields.";
    case FenceKind::LoadsBeforeAll:
        return u"It keeps earlier loads before all later loads and stores, as a volatile or acquiring read must.";
    case FenceKind::AllBeforeThisStore:
        return u"This store becomes visible only after all earlier loads and stores, as a volatile or releasing write "
               u"must.";
    }
    return {};
}

QString nameOfReason(int reason, const QString& vmVersion)
{
    // The order of `DeoptReason` in HotSpot's deoptimization.hpp, which has grown in the middle.
    QStringList names =
        u",null check,null assert,range check,class check,array check,intrinsic,bimorphic"_s.split(u',');
    static const QRegularExpression release(uR"(^JDK (?:1\.)?(\d+))"_s);
    const int jdk = release.match(vmVersion).capturedView(1).toInt();
    if (!QList{8, 11, 17, 21, 25}.contains(jdk))
        return names.value(reason);
    const auto add = [&names](bool isThere, const QString& more) {
        names << (isThere ? more.split(u',') : QStringList());
    };
    add(jdk >= 11, u"profile predicate"_s);
    add(jdk >= 25, u"vectorisation check"_s);
    add(true, u"unloaded,uninitialised"_s);
    add(jdk >= 17, u"initialised"_s);
    add(true, u"unreached,unhandled,constraint,division by zero,age,predicate,loop limit check,speculated class"_s);
    add(jdk >= 11, u"speculated non-null,speculated null"_s);
    add(jdk < 25, u"RTM state change"_s);
    add(true, u"unstable if"_s);
    return names.value(reason);
}

} // namespace asmheat
