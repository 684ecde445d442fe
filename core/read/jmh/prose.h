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
struct Interlude
{
    bool hasFence = false;
    bool hasProse = false;
    /// Prose that ends in a colon.
    bool hasLabel = false;

    bool isByAuthor() const { return hasFence || hasProse; }

    void add(std::string_view line)
    {
        if (isFence(line)) {
            hasFence = true;
        } else if (isProse(line)) {
            hasProse = true;
            hasLabel = hasLabel || trimmedRight(line).ends_with(':') || line.starts_with('#');
        }
    }
};

} // namespace asmheat
