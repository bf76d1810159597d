# Files built into the programs, so that they work far from this checkout. See core/base/embedded.h.

# itg_embed(TARGET SYMBOL [NAME PATH]...) defines `const itg_embedded SYMBOL[]`, ending in an entry with no name.
function(itg_embed target symbol)
  set(data "")
  set(table "")
  set(paths)
  set(pairs ${ARGN})
  while(pairs)
    list(POP_FRONT pairs name path)
    list(LENGTH paths index)
    string(APPEND data "ITG_EMBED(${symbol}_${index}, \"${path}\");\n")
    string(APPEND table "    {\"${name}\", ${symbol}_${index}, ${symbol}_${index}_end},\n")
    list(APPEND paths "${path}")
  endwhile()
  set(source "${PROJECT_BINARY_DIR}/embedded/${symbol}.c")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
       "#include \"core/base/embedded.h\"\n${data}const itg_embedded ${symbol}[] = {\n${table}    {0},\n};\n")
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${paths}")
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Sets RESULT to the NAME PATH pairs of every file below FOLDER, each named relative to it.
function(itg_files_below result folder)
  file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/${folder}" "${folder}/*")
  list(FILTER names EXCLUDE REGEX "(^|/)\\.integral/")
  set(pairs)
  foreach(name IN LISTS names)
    list(APPEND pairs "${name}" "${PROJECT_SOURCE_DIR}/${folder}/${name}")
  endforeach()
  set(${result} ${pairs} PARENT_SCOPE)
endfunction()

set(font_folders /usr/share/fonts/opentype/inter /usr/share/fonts/truetype/font-awesome /usr/share/fonts/inter
                 /usr/share/fonts/TTF)
find_file(ITG_TEXT_FONT Inter-Medium.otf PATHS ${font_folders} REQUIRED)
find_file(ITG_ICON_FONT fontawesome-webfont.ttf PATHS ${font_folders} REQUIRED)

itg_files_below(engine_files data)
itg_embed(integral_engine itg_engine_files fonts/text "${ITG_TEXT_FONT}" fonts/icons "${ITG_ICON_FONT}" ${engine_files})

itg_files_below(template_files templates)
itg_embed(integral_engine itg_template_files ${template_files})
