add_library(asmheat_core STATIC
    analysis/diagnose.cpp
    analysis/heat_scale.cpp
    analysis/missing_code.cpp
    flow/code.cpp
    flow/flow_graph.cpp
    flow/lanes.cpp
    flow/loops.cpp
    input/collapsed.cpp
    input/source.cpp
    isa/aarch64.cpp
    isa/instruction_set.cpp
    isa/x86.cpp
    load.cpp
    model/compilation.cpp
    model/log.cpp
    model/place.cpp
    parse/comments.cpp
    parse/fork_assignment.cpp
    parse/heat_columns.cpp
    parse/lines.cpp
    parse/listing_parser.cpp
    parse/lone_values.cpp
    parse/origin.cpp
    parse/report_parser.cpp
    parse/run_lines.cpp
    parse/run_parser.cpp
    present/descriptions.cpp
    present/dump.cpp
    present/heat_format.cpp
    present/json.cpp
    present/listing.cpp
    present/names.cpp
    present/pane.cpp
    present/row.cpp
    present/row_plan.cpp
    present/search.cpp
    present/text_rows.cpp
    support/error.cpp
    support/text.cpp
)
target_include_directories(asmheat_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(asmheat_core PUBLIC Qt6::Core PRIVATE Boost::headers)
target_precompile_headers(asmheat_core PRIVATE
    <QString> <QStringList> <algorithm> <charconv> <cmath> <expected> <functional> <map> <memory> <ranges> <set> <span>
)
