#include "core/read/saved/compile_log.h"

#include "core/support/scan.h"
#include "core/support/text.h"

#include <QXmlStreamReader>

namespace asmheat {

namespace {

/// Far beyond HotSpot's limits on inlining.
constexpr int deepestSitePath = 256;

/// Follows the parser of a compiler through the methods that it inlined:
///     <parse method='1390'>
///       <bc code='184' bci='17'/>
///       <call method='1394' count='16161'/>
///       <inline_success reason='inline (hot)'/>
///       <parse method='1394'> … </parse>
class TaskReader
{
public:
    explicit TaskReader(std::string_view task)
        : m_xml(QByteArrayView(task).toByteArray())
    {
    }

    CompileRecord run() &&
    {
        while (!m_xml.atEnd() && countOf(m_path) < deepestSitePath) {
            m_xml.readNext();
            if (m_xml.isStartElement())
                readElement(m_xml.name());
            else if (m_xml.isEndElement() && m_xml.name() == u"parse" && !m_path.empty())
                m_path.pop_back();
        }
        return std::move(m_record);
    }

private:
    struct Declared
    {
        Method name;
        int bytes = 0;
    };

    QString text(QLatin1StringView name) const { return printable(m_xml.attributes().value(name).toString()); }
    std::int64_t number(QLatin1StringView name) const { return text(name).toLongLong(); }
    const Declared& method() { return m_methods[number("method"_L1)]; }

    void readElement(QStringView name)
    {
        if (name == u"klass" || name == u"type") {
            m_types[number("id"_L1)] = text("name"_L1);
        } else if (name == u"method") {
            m_methods[number("id"_L1)] = {
                Method::java(QString(m_types[number("holder"_L1)]).replace(u'/', u'.'), text("name"_L1)),
                text("bytes"_L1).toInt()};
        } else if (name == u"parse") {
            m_path.push_back({method().name, -1});
        } else if (name == u"late_inline") {
            m_record.lastLateInline = m_path = readPath();
        } else if (name == u"eliminate_allocation" || name == u"eliminate_boxing" || name == u"eliminate_lock") {
            readElimination(name == u"eliminate_lock" ? QString() : m_types[number("type"_L1)]);
        } else if (name == u"failure") { // C2 starts again, with an optimisation turned off.
            m_record = {};
            m_path.clear();
        } else if (!m_path.empty()) {
            readAtSite(name);
        }
    }

    void readAtSite(QStringView name)
    {
        using enum CallDecision::Outcome;
        if (name == u"bc")
            m_path.back().bci = text("bci"_L1).toInt();
        else if (name == u"branch")
            m_record.sites[m_path].branch = {text("taken"_L1).toDouble(), text("not_taken"_L1).toDouble()};
        else if (name == u"call")
            readCall();
        else if (name == u"inline_success")
            decide(text("reason"_L1) == "intrinsic"_L1 ? Intrinsic : Inlined, text("reason"_L1));
        else if (name == u"inline_fail")
            decide(Called, text("reason"_L1));
        else if (name == u"intrinsic" && number("virtual"_L1) != 1) // A virtual one only tests, and calls any other.
            decide(Intrinsic, u"intrinsic"_s);
    }

    /// A virtual call is followed by one for each receiver that the JIT bets on.
    void readCall()
    {
        CallDecision call{.callee = method().name, .bytes = method().bytes, .isVirtual = number("virtual"_L1) == 1};
        if (m_xml.attributes().hasAttribute("count"_L1))
            call.count = number("count"_L1);
        for (const auto& [type, count] :
             {std::pair("receiver"_L1, "receiver_count"_L1), std::pair("receiver2"_L1, "receiver2_count"_L1)}) {
            if (number(count) > 0)
                call.receivers.push_back({m_types[number(type)], number(count)});
        }
        std::vector<CallDecision>& calls = m_record.sites[m_path].calls;
        if (call.receivers.empty() && !calls.empty())
            call.receivers = calls.back().receivers;
        // A site is parsed again wherever C2 copies its loop.
        std::erase_if(calls, [&call](const CallDecision& earlier) {
            return earlier.callee == call.callee || (earlier.isVirtual && earlier.reason.isEmpty());
        });
        calls.push_back(std::move(call));
    }

    void decide(CallDecision::Outcome outcome, const QString& reason)
    {
        if (std::vector<CallDecision>& calls = m_record.sites[m_path].calls; !calls.empty()) {
            calls.back().outcome = outcome;
            calls.back().reason = reason;
        }
    }

    void readElimination(const QString& type)
    {
        if (Elimination found{readPath(), type};
            !found.path.empty() && !std::ranges::contains(m_record.eliminations, found))
            m_record.eliminations.push_back(std::move(found));
    }

    /// The `<jvms>` within the current element, which come innermost first.
    SitePath readPath()
    {
        SitePath path;
        while (m_xml.readNextStartElement()) {
            if (m_xml.name() == u"jvms")
                path.push_back({method().name, text("bci"_L1).toInt()});
            m_xml.skipCurrentElement();
        }
        std::ranges::reverse(path);
        return path;
    }

    QXmlStreamReader m_xml;
    CompileRecord m_record;
    SitePath m_path;
    std::map<std::int64_t, QString> m_types;
    std::map<std::int64_t, Declared> m_methods;
};

std::string_view attributeIn(std::string_view tag, std::string_view nameAndQuote)
{
    return before(after(tag, nameAndQuote), "'");
}

/// `method='java.lang.Long valueOf (J)Ljava/lang/Long;'`
Method methodNamedIn(std::string_view tag)
{
    std::string_view words = attributeIn(tag, " method='");
    const QString holder = unescaped(takeWord(words));
    return Method::java(holder, unescaped(takeWord(words)));
}

struct CompileLogIndex
{
    std::map<int, std::string_view> tasks;
    Deoptimisations deoptimisations;
    std::map<Method, QString> refusals;
    /// Of each of C1's compilations, by where it begins.
    std::map<Address, int> levels;
};

CompileLogIndex indexCompileLog(std::string_view text)
{
    CompileLogIndex index;
    const char* taskStart = nullptr;
    while (!text.empty()) {
        const std::string_view line = trimmedLeft(takeLine(text));
        if (line.starts_with("<task ")) {
            taskStart = line.data();
        } else if (line.starts_with("</task>") && taskStart != nullptr) {
            const std::string_view task(std::exchange(taskStart, nullptr), std::to_address(line.end()));
            index.tasks[leadingInteger(attributeIn(task, "compile_id='")).value_or(0)] = task;
        } else if (line.starts_with("<nmethod ") && line.contains(" compiler='c1'")) {
            std::string_view address = attributeIn(line, " address='");
            index.levels[takeHex(address).value_or(0)] = leadingInteger(attributeIn(line, " level='")).value_or(1);
        } else if (line.starts_with("<make_not_compilable ") && !line.contains(" osr='1'")) {
            index.refusals[methodNamedIn(line)] = unescaped(attributeIn(line, " reason='"));
        } else if (line.starts_with("<uncommon_trap thread=")) {
            const std::string_view site = takeLine(text);
            if (const auto bci = leadingInteger(attributeIn(site, "<jvms bci='")))
                ++index.deoptimisations[{methodNamedIn(site), *bci}][toText(attributeIn(line, " reason='"))];
        }
    }
    return index;
}

/// The saved log, or the log itself where that is one JVM's own.
const Log* compileLogOf(const ForkRef& fork)
{
    const Report& report = fork.report();
    const bool isOfOneJvm = fork.log->benchmarks.size() == 1 && fork.benchmark().forks.size() == 1;
    if (report.savedLog)
        return report.savedLog.get();
    return isOfOneJvm && report.hottestRegions.labels.empty() ? fork.log.get() : nullptr;
}

const CompileLogIndex& compileLogIndexOf(const Log* log)
{
    static const CompileLogIndex none;
    return log ? log->memo.of(log, [log] { return indexCompileLog(QByteArrayView(log->text)); }) : none;
}

} // namespace

const CompileRecord* compileRecordOf(const ForkRef& fork, const Origin& origin)
{
    const Log* log = compileLogOf(fork);
    const auto& tasks = compileLogIndexOf(log).tasks;
    // Before it printed both, JMH called the compile id a version.
    const auto found = tasks.find(origin.compileId.value_or(origin.version.value_or(-1)));
    if (found == tasks.end() || methodNamedIn(found->second) != origin.method)
        return nullptr;
    return &log->memo.of(&*found, [&found] { return parseTask(found->second); });
}

const Deoptimisations& deoptimisationsOf(const ForkRef& fork)
{
    return compileLogIndexOf(compileLogOf(fork)).deoptimisations;
}

Tier tierOfC1At(const ForkRef& fork, Address address)
{
    const std::map<Address, int>& levels = compileLogIndexOf(compileLogOf(fork)).levels;
    const auto above = levels.upper_bound(address);
    return above != levels.begin() && std::prev(above)->second > 1 ? Tier::C1Profiling : Tier::C1;
}

CompileRecord parseTask(std::string_view task)
{
    return TaskReader(task).run();
}

const std::map<Method, QString>& refusalsOf(const ForkRef& fork)
{
    return compileLogIndexOf(compileLogOf(fork)).refusals;
}

} // namespace asmheat
