#pragma once

namespace asmheat {

struct CodeTheme;

void setUpFont();

/// Gives the application its icon, font and style.
void setUpApplication();

/// Makes the rest of the window suit the theme of the code.
void applyPalette(const CodeTheme& theme, bool followsDesktop);

} // namespace asmheat
