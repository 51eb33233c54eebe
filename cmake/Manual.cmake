# The manual page and the completion scripts, which the command writes whenever it is linked.
# A cross build cannot run the command, and goes without them.

if(CMAKE_SCRIPT_MODE_FILE)
  function(write name)
    execute_process(COMMAND ${CAROM} ${ARGN} OUTPUT_FILE ${FOLDER}/${name}
                    COMMAND_ERROR_IS_FATAL ANY)
  endfunction()

  file(MAKE_DIRECTORY ${FOLDER})
  write(carom.1 manual)
  write(carom completion bash)
  write(_carom completion zsh)
  write(carom.fish completion fish)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT CAROM_BUILD_PYTHON)
  set(folder ${PROJECT_BINARY_DIR}/manual)
  add_custom_command(TARGET carom_cli POST_BUILD VERBATIM
    COMMAND ${CMAKE_COMMAND} -DCAROM=$<TARGET_FILE:carom_cli> -DFOLDER=${folder}
            -P ${CMAKE_CURRENT_LIST_FILE})
  install(FILES ${folder}/carom.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${folder}/carom DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  install(FILES ${folder}/_carom DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
  install(FILES ${folder}/carom.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
endif()
