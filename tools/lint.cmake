# Read by the `lint` preset. It joins each folder's sources into one, so that the linters parse Qt's headers once per
# folder and not once per file.

function(join_sources_by_folder directory)
    get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "^[a-z_0-9/]+\\.cpp$")
        foreach(source IN LISTS sources)
            cmake_path(GET source PARENT_PATH folder)
            set_source_files_properties(${directory}/${source} DIRECTORY ${directory} PROPERTIES UNITY_GROUP "in_${folder}")
        endforeach()
    endforeach()

    get_directory_property(below DIRECTORY ${directory} SUBDIRECTORIES)
    foreach(each IN LISTS below)
        join_sources_by_folder(${each})
    endforeach()
endfunction()

cmake_language(DEFER CALL join_sources_by_folder ${PROJECT_SOURCE_DIR})
