#pragma once

#include <QHashFunctions>
#include <QString>

#include <compare>
#include <memory>

namespace asmheat {

/// A Java method, a stub or a native function. Its name is taken apart once, and copies share the parts.
class Method
{
public:
    Method();
    /// `java.util.HashMap::merge`, `StubRoutines::jbyte_arraycopy` or `vfprintf`.
    explicit Method(const QString& printed);
    /// For a reader that knows what the name alone may not tell.
    static Method java(const QString& holder, const QString& simpleName);
    static Method native(const QString& symbol, const QString& binary);

    /// As the log has it.
    const QString& printed() const { return m_parts->printed; }
    /// Without the compiler that Zing appends, as in `run[Falcon]`.
    const QString& name() const { return m_parts->name; }
    /// `java.util.HashMap`
    QString holder() const;
    /// `merge`
    QString simpleName() const;
    /// The file of a native function, such as `libjvm.so`.
    const QString& binary() const { return m_parts->binary; }
    /// Without the addresses and the mode that differ from one run to the next.
    QString keyAcrossRuns() const;
    /// The path of its source without an extension: `java/util/HashMap`.
    QString sourceStem() const;

    bool isEmpty() const { return printed().isEmpty(); }
    /// JMH writes `<unknown>` for code that it has no name for.
    bool isNamed() const { return m_parts->kind != Kind::Unnamed; }
    bool isJava() const { return m_parts->kind >= Kind::Java; }
    /// It is of the JDK, of JMH or of a language's runtime, and so never the user's.
    bool isOfPlatform() const { return m_parts->kind >= Kind::Platform; }
    /// The JVM generated it for a lambda, a method handle or a `+` of strings. Stack traces leave it out too.
    bool isHidden() const { return m_parts->kind == Kind::Hidden; }
    /// JMH generated it: its measuring loop, or what calls that.
    bool isGeneratedByJmh() const { return m_parts->kind == Kind::GeneratedByJmh; }
    /// The stub that looks up the target of a virtual or an interface call.
    bool isDispatchStub() const { return m_parts->kind == Kind::DispatchStub; }
    /// For a method that JMH generated: the benchmark method that it calls, as far as its name tells.
    Method benchmarkMethod() const;

    /// HotSpot spells one name in several ways, which are all equal.
    bool operator==(const Method& other) const
    {
        return m_parts == other.m_parts || m_parts->key == other.m_parts->key;
    }
    std::strong_ordering operator<=>(const Method& other) const
    {
        return m_parts->key.compare(other.m_parts->key) <=> 0;
    }
    friend std::size_t qHash(const Method& method, std::size_t seed = 0) { return method.m_parts->hash ^ seed; }

private:
    enum class Kind : std::uint8_t { Unnamed, Native, DispatchStub, Java, Platform, Hidden, GeneratedByJmh };
    struct Parts
    {
        QString printed;
        QString name;
        QString binary;
        QString key;
        std::size_t hash = 0;
        Kind kind = Kind::Unnamed;
    };

    Method(const QString& printed, const QString& binary, bool isJava);
    static Kind kindOf(const QString& name, bool isJava);

    std::shared_ptr<const Parts> m_parts;
};

} // namespace asmheat
