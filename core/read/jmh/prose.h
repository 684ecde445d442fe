#pragma once

#include "core/support/scan.h"

#include <QString>

// What a person wrote around the logs and snippets that they pasted.

namespace asmheat {

/// Whether the line reads as a sentence or heading, and is none of JMH's or HotSpot's own. A benchmark's output can
/// pass for one.
bool isProse(std::string_view line);

/// The line that opens or closes a block of code in Markdown, HTML, Org or Jira.
bool isFence(std::string_view line);

/// The heading or sentence at the end of `text`, which introduces what follows it. Empty for none.
QString headingAtEndOf(std::string_view text);

/// The lines between two pieces of code.
class Interlude
{
public:
    void add(std::string_view line)
    {
        if (isFence(line)) {
            m_hasFence = true;
        } else if (isProse(line)) {
            m_hasProse = true;
            m_hasLabel = m_hasLabel || trimmedRight(line).ends_with(':') || line.starts_with('#');
        }
    }

    bool hasFence() const { return m_hasFence; }
    /// A fence or prose.
    bool isByAuthor() const { return m_hasFence || m_hasProse; }
    /// Prose that ends in a colon.
    bool hasLabel() const { return m_hasLabel; }

private:
    bool m_hasFence = false;
    bool m_hasProse = false;
    bool m_hasLabel = false;
};

} // namespace asmheat
