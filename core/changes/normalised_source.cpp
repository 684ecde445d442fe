#include "core/changes/source_edit.h"
#include "core/support/text.h"

#include <QRegularExpression>

namespace asmheat {
namespace {

class Normaliser
{
public:
    explicit Normaliser(const QStringList& lines)
    {
        static const QRegularExpression token(
            uR"(//[^\n]*|/\*.*?\*/|(""".*?"""|"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'|\w+|\S))"_s,
            QRegularExpression::DotMatchesEverythingOption);
        for (const QRegularExpressionMatch& match : token.globalMatch(lines.join(u'\n'))) {
            if (match.hasCaptured(1))
                take(match.capturedView(1));
        }
        while (m_types.size() > 1)
            closeType();
    }

    QString text() const { return m_types.front().text(); }

private:
    struct Type
    {
        QString inOrder;
        QStringList methods;
        bool listsConstants = false;
        QString member;
        /// The member's tokens outside brackets, each between blanks.
        QString head = u" "_s;

        QString text() const
        {
            QStringList sorted = methods;
            sorted.sort();
            return inOrder + sorted.join(QString()) + member;
        }
    };

    void take(QStringView word)
    {
        constexpr std::size_t deepestType = 8;
        static const QRegularExpression typeHead(uR"((?<!\.) (class|interface|enum|record) \w[^=]*$)"_s);
        Type& type = m_types.back();
        if (m_brackets == 0 && word == u"}" && m_types.size() > 1) {
            closeType();
            return;
        }
        type.member.append(word).append(u' ');
        if (const auto match = m_brackets == 0 && word == u"{" && m_types.size() < deepestType
                                   ? typeHead.match(type.head)
                                   : QRegularExpressionMatch();
            match.hasMatch()) {
            m_types.push_back({.listsConstants = match.capturedView(1) == u"enum"});
            return;
        }
        if (m_brackets == 0)
            type.head.append(word).append(u' ');
        m_brackets += (word == u"{" || word == u"(" ? 1 : 0) - (word == u"}" || word == u")" ? 1 : 0);
        if (m_brackets == 0 && (word == u"}" || word == u";"))
            endMember(word == u"}" && !type.listsConstants && type.head.contains(" ( "_L1) &&
                      !type.head.contains(" = "_L1));
        type.listsConstants = type.listsConstants && (m_brackets != 0 || word != u";");
    }

    void endMember(bool isMethod)
    {
        Type& type = m_types.back();
        (isMethod ? type.methods.emplace_back() : type.inOrder) += std::exchange(type.member, {});
        type.head = u" "_s;
    }

    void closeType()
    {
        const QString body = m_types.back().text();
        m_types.pop_back();
        m_types.back().member += body + u"} "_s;
        endMember(false);
    }

    /// The file, and the types that the next token is within.
    std::vector<Type> m_types{Type()};
    int m_brackets = 0;
};

} // namespace

QString normalisedSource(const QStringList& lines)
{
    return Normaliser(lines).text();
}

} // namespace asmheat
