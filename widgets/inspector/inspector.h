#pragma once

#include "widgets/common/fact_page_view.h"

namespace asmheat {

class Notebook;
class Selection;
class ViewOptions;

/// Explains the selected instructions.
class Inspector : public FactPageView
{
    Q_OBJECT

public:
    Inspector(Selection& selection, const ViewOptions& options, const Notebook& notebook, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void followCursor();

    const Selection& m_selection;
    const Notebook& m_notebook;
};

} // namespace asmheat
