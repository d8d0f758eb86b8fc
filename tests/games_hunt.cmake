# A short hunt of each game, and the cases that longer ones have left.
foreach(hunt "duel;300" "tiles;200" "tag;300" "towers;300" "chill;200")
    list(GET hunt 0 game)
    list(GET hunt 1 seeds)
    add_test(NAME hunt_${game} COMMAND hexbench hunt ${game} --jobs 1 --out hunted-${game}
        --seeds 1..$<IF:$<BOOL:${HEXBENCH_SANITIZE}>,30,${seeds}>)
    list(APPEND game_hunts hunt_${game})
endforeach()

file(GLOB cases CONFIGURE_DEPENDS cases/*.lua)
foreach(case ${cases})
    get_filename_component(name ${case} NAME_WE)
    add_test(NAME case_${name} COMMAND hexbench test ${case})
    list(APPEND game_hunts case_${name})
endforeach()

set_tests_properties(${game_hunts} PROPERTIES
    TIMEOUT 400 ENVIRONMENT HEXBENCH_CACHE=${PROJECT_BINARY_DIR}/cache)
