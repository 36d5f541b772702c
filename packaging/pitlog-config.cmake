# find_package(pitlog) gives pitlog::rules, and pitlog::records too if the libraries that it links are there.
# To insist on it, or not to look for those libraries at all, name the COMPONENTS: rules, records.
include(${CMAKE_CURRENT_LIST_DIR}/pitlog-rules.cmake)
set(pitlog_rules_FOUND TRUE)

if((NOT pitlog_FIND_COMPONENTS OR "records" IN_LIST pitlog_FIND_COMPONENTS)
   AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/pitlog-records.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/RecordsDependencies.cmake)
  if(NOT PITLOG_RECORDS_PROBLEM)
    include(${CMAKE_CURRENT_LIST_DIR}/pitlog-records.cmake)
    set(pitlog_records_FOUND TRUE)
  endif()
endif()

foreach(pitlog_component IN LISTS pitlog_FIND_COMPONENTS)
  if(pitlog_FIND_REQUIRED_${pitlog_component} AND NOT pitlog_${pitlog_component}_FOUND)
    set(pitlog_FOUND FALSE)
    set(pitlog_NOT_FOUND_MESSAGE "There is no pitlog::${pitlog_component}. ${PITLOG_RECORDS_PROBLEM}")
  endif()
endforeach()
