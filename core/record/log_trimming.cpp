#include "core/record/log_trimming.h"

#include "core/read/jmh/comments.h"
#include "core/read/text/wrappers.h"
#include "core/support/scan.h"
#include "core/support/text.h"

#include <set>

namespace asmheat {
namespace {

/// From the line that `rest` begins with to the one that holds `end`. Empty if the same start comes again before that,
/// as where the JVM ended in the middle of a compilation.
std::string_view takeBlock(std::string_view& rest, std::string_view start, std::string_view end)
{
    if (!rest.starts_with(start))
        return {};
    const std::size_t last = rest.substr(0, rest.find(start, start.size())).find(end);
    if (last == std::string_view::npos)
        return {};
    const std::size_t size = std::min(rest.find('\n', last), rest.size() - 1) + 1;
    return std::exchange(rest, rest.substr(size)).substr(0, size);
}

int compileIdIn(std::string_view tag)
{
    return leadingInteger(after(tag, "compile_id='")).value_or(0);
}

class LogTrimmer
{
public:
    explicit LogTrimmer(const Samples& samples)
    {
        for (const Samples::Sample& sample : samples.all) {
            if (sample.address)
                m_addresses.insert(*sample.address);
        }
        for (const int stack : std::views::iota(0, samples.stacks.size())) {
            const SampledFrame& frame = samples.stacks.innermost(stack);
            m_trimmed.methods << frame.method;
            if (!frame.isInlined && isCompiled(frame.tier))
                m_onStacks << frame.method;
        }
    }

    TrimmedLog run(std::string_view rest) &&
    {
        std::string_view head = rest;
        m_trimmed.text = QByteArrayView(takeBlock(head, "<?xml", "<hotspot_log ")).toByteArray();
        if (const std::string_view version = before(after(head.substr(0, 4096), "<vm_version>"), "</vm_version>");
            !version.empty())
            m_trimmed.text += "<vm_version>" + QByteArrayView(version).toByteArray() + "</vm_version>\n";
        while (!rest.empty())
            takeNext(rest);

        for (const std::string_view latest : std::as_const(m_latestOfCaller))
            m_kept.try_emplace(compileIdIn(latest), latest);
        for (const auto& [id, text] : m_kept) {
            m_trimmed.text += QByteArrayView(text);
            addMethodsIn(text);
        }
        for (const int id : m_kept | std::views::keys)
            m_trimmed.text += QByteArrayView(m_tasks[id]);
        m_trimmed.text += "</hotspot_log>\n";
        return std::move(m_trimmed);
    }

private:
    bool hasSampleIn(Address from, Address to) const
    {
        return m_addresses.lower_bound(from) != m_addresses.lower_bound(std::max(from, to));
    }

    /// Of the first `[0x7ff3acef6d90,0x7ff3acef7088]` in it.
    bool hasSampleInRangeOf(std::string_view block) const
    {
        block.remove_prefix(std::min(block.find("[0x"), block.size() - 1) + 1);
        const auto from = takeHex(block);
        block = trimmedLeft(after(block.substr(0, 32), ","));
        return from && hasSampleIn(*from, takeHex(block).value_or(0));
    }

    void takeNext(std::string_view& rest)
    {
        // A JVM that deoptimises all the time would otherwise fill the recording.
        constexpr int mostTraps = 2000;
        if (const auto method = takeBlock(rest, "<print_nmethod ", "</print_nmethod>"); !method.empty()) {
            addMethod(method);
        } else if (const auto task = takeBlock(rest, "<task ", "</task>"); !task.empty()) {
            m_tasks[compileIdIn(task)] = task;
        } else if (const auto stub = takeBlock(rest, "- - - [BEGIN]", "- - - [END]"); !stub.empty()) {
            m_trimmed.text += hasSampleInRangeOf(stub) ? QByteArrayView(stub) : QByteArrayView();
        } else if (const auto trap = takeBlock(rest, "<uncommon_trap thread=", "</uncommon_trap>"); !trap.empty()) {
            m_trimmed.text += ++m_traps <= mostTraps ? QByteArrayView(trap) : QByteArrayView();
        } else if (const std::string_view line = takeLine(rest); line.starts_with("<nmethod ")) {
            std::string_view address = after(line, " address='");
            if (const auto from = takeHex(address);
                from && hasSampleIn(*from, *from + leadingInteger(after(line, " size='")).value_or(0)))
                m_trimmed.text.append(QByteArrayView(line)).append('\n');
        } else if (line.starts_with("<make_not_compilable ") && ++m_traps <= mostTraps) {
            m_trimmed.text.append(QByteArrayView(line)).append('\n');
        }
    }

    /// Compiled method (c2)  1199  566  4  java.lang.invoke.MethodType::parameterType (7 bytes)
    void addMethod(std::string_view block)
    {
        const int id = compileIdIn(block);
        const std::string_view header = before(after(block, "Compiled method "), "\n");
        std::string_view name = header.substr(std::min(header.size(), header.rfind(' ', header.find("::")) + 1));
        if (hasSampleInRangeOf(block))
            m_kept[id] = block;
        if (const Method method = methodOfFrame(takeWord(name));
            m_onStacks.contains(method) && compileIdIn(m_latestOfCaller[method]) < id)
            m_latestOfCaller[method] = block;
    }

    void addMethodsIn(std::string_view code)
    {
        std::set<std::string_view> names;
        for (code = after(code, "; - "); !code.empty(); code = after(code, "; - "))
            names.insert(before(before(code, "\n"), "@"));
        for (const std::string_view name : names)
            m_trimmed.methods << methodOfFrame(name);
    }

    std::set<Address> m_addresses;
    QSet<Method> m_onStacks;
    QHash<Method, std::string_view> m_latestOfCaller;
    // By compile id.
    std::map<int, std::string_view> m_kept;
    std::map<int, std::string_view> m_tasks;
    int m_traps = 0;
    TrimmedLog m_trimmed;
};

} // namespace

TrimmedLog trimmedLog(QByteArray log, const Samples& samples)
{
    separateWriters(log);
    return LogTrimmer(samples).run(QByteArrayView(log));
}

} // namespace asmheat
