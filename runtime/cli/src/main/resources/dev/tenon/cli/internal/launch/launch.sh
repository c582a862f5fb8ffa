# Starts a Tenon server with a class-data archive that its own sessions have trained.
#
#   sh launch.sh CACHE JAVA [JVM options] -jar JAR [arguments]
#
# This is a script because the JVM cannot be left to judge an archive: it crashes on one that is cut short, and
# some versions run old classes from one whose jar has changed. Whatever else fails here, the server starts.
# Names begin with tenon_, so that none replaces a variable of the server's.

set -f +eu
tenon_script=$0
tenon_mode=--start
case $1 in --*) tenon_mode=$1 && shift ;; esac
tenon_cache=$1 tenon_java=$2
shift 2
tenon_options='@OPTIONS@'
tenon_path=/usr/bin:/bin:$PATH

# Sorts the user's JVM options. An archive fits only a JVM with the layout of memory and modules that made it.
tenon_read_options() {
  tenon_previous=
  for tenon_word; do
    case $tenon_previous in
      -jar | -cp) tenon_class_path=$tenon_word && return ;;
      --add-*=*) ;;
      --add-* | --enable-native-access) tenon_word=$tenon_previous=$tenon_word ;;
    esac
    case ${tenon_word#[\"\']} in
      # These choose a collector, or may, and the JVM refuses a second one.
      -XX:[+-]Use*GC | -XX:[+-]Use*GC[\"\'] | -XX:+AggressiveHeap* | -XX:Flags=* | -XX:VMOptionsFile=* | @*)
        tenon_options= tenon_learns= ;;
      # These manage an archive themselves, or change how classes are loaded.
      -Xshare:* | -XX:*Shared* | -XX:*Archive* | -XX:*AOT* | -XX:DumpLoadedClassList=* | -javaagent:* | -agent* | -Xrun* | \
        -Xbootclasspath* | -p | --*module-path* | --patch-module* | --limit-modules* | -Djava.system.class.loader=*)
        tenon_learns= ;;
      -Xmx* | -XX:MaxRAM* | -XX:MaxHeapSize=* | -XX:[+-]UseCompressed* | -XX:[+-]*Compact* | \
        --add-*=* | --enable-native-access=* | --enable-preview)
        tenon_layout="$tenon_layout $tenon_word" ;;
    esac
    tenon_previous=$tenon_word
  done
}

# Prints what tells the archive, and all that it was made from, from any other version of them. Unlike the date of a
# file, the time of its last change cannot be kept by a copy or a reproducible build.
tenon_stamp() (
  echo "Options:$tenon_layout"
  IFS=:
  set -- $tenon_class_path
  set +f
  set -- "$tenon_java" "${tenon_java%/bin/*}/lib/modules" "$@" "$tenon_cache"/libraries/* "$tenon_cache/archive.jsa"
  export PATH="$tenon_path" TZ=UTC0
  [ ! -e /proc/self/stat ] || exec stat -L -c '%n %s %i %z' "$@"
  exec stat -L -f '%N %z %i %Fc' "$@"
) 2>/dev/null

tenon_is_current() {
  tenon_saved=
  { while IFS= read -r tenon_line; do tenon_saved=$tenon_saved$tenon_line'
'; done <"$tenon_cache/stamp.txt"; } 2>/dev/null
  [ "$tenon_saved" = "$1"'
' ]
}

# Runs a program without the server's variables, which hold secrets and may name agents.
tenon_exec_clean() {
  PATH=$tenon_path
  exec env -i PATH="$PATH" LANG="$LANG" LC_ALL="$LC_ALL" LC_CTYPE="$LC_CTYPE" "$@"
}

# Reads the list of classes that a session loaded, and has the archive trained if that would improve it.
tenon_train() {
  PATH=$tenon_path
  tenon_list=$(cat)
  [ -n "$tenon_list" ] && cd "$tenon_cache" || exit
  tenon_now=$(tenon_stamp)
  # These lines point into class files, which may have been rebuilt during the session.
  [ "${tenon_at_start:-$tenon_now}" = "$tenon_now" ] || tenon_list=$(printf '%s\n' "$tenon_list" | grep -v '^@cp ')
  if tenon_is_current "$tenon_now"; then
    printf '%s\n' "$tenon_list" | awk '
      { key = $1 == "@cp" ? $1 " " $2 : /^@/ ? $0 : $1; sub(/ +$/, "", key) }
      FILENAME == "classes.txt" { known[key]; next }
      !/ source: / && !(key in known) { known[key]; added++ }
      END { exit added < 25 }' classes.txt - || exit 0
  fi
  printf '%s\n' "$tenon_list" | tenon_exec_clean "$tenon_java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
    -cp "$tenon_class_path" '@TRAINER@' "$tenon_script" "$tenon_cache" "$tenon_java" "$tenon_class_path" $tenon_layout
}

# Leaves a process behind that trains once the server has ended, however it ends. That process is neither the server's
# child nor in its process group, and has none of its streams.
tenon_leave_trainer() (
  PATH=$tenon_path
  tenon_detach=setsid
  command -v setsid || { tenon_detach= && set -m; }
  tenon_exec_clean tenon_at_start="$tenon_now" tenon_session="$tenon_session" $tenon_detach nice -n 10 \
    /bin/sh "$tenon_script" --wait "$tenon_cache" "$tenon_java" $tenon_layout -cp "$tenon_class_path" <&9 9<&- &
) >/dev/null 2>&1 3>&- 4>&- 5>&- 7>&- 8>&-

tenon_layout= tenon_learns=yes
tenon_read_options $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS $_JAVA_OPTIONS
tenon_read_options "$@"

case $tenon_mode in
  --stamp)
    tenon_stamp
    exit 0 ;;
  --train)
    [ -z "$tenon_learns" ] || tenon_train
    exit ;;
  --wait)
    # The files are open, so without their names nothing is left behind.
    rm -f "$tenon_session.classes" "$tenon_session.running"
    cd /
    # Linux may share the processors among sessions first, and look at a process's priority only within one.
    [ ! -w /proc/self/autogroup ] || echo 10 >/proc/self/autogroup
    # The server holds the other end of this pipe, and never writes to it.
    read -r tenon_line
    tenon_train <&6
    exit ;;
esac

if [ -n "$tenon_learns" ] && [ -n "$TENON_CLASS_LIST" ]; then
  # This is the trial of install or bundle, which does any training itself.
  exec "$tenon_java" $tenon_options "-XX:DumpLoadedClassList=$TENON_CLASS_LIST" "$@"
fi
if [ -n "$tenon_learns" ] && { [ -d "$tenon_cache" ] || PATH=$tenon_path mkdir -p -m 700 "$tenon_cache"; } 2>/dev/null &&
  [ -O "$tenon_cache" ]; then
  tenon_now=$(tenon_stamp)
  if [ -f "$tenon_cache/archive.jsa" ] && tenon_is_current "$tenon_now"; then
    set -- "-XX:SharedArchiveFile=$tenon_cache/archive.jsa" "$@"
  fi
  tenon_session=$tenon_cache/session-$$
  if (PATH=$tenon_path && true >"$tenon_session.classes" && exec mkfifo "$tenon_session.running") 2>/dev/null; then
    {
      tenon_leave_trainer
      exec "$tenon_java" $tenon_options -XX:DumpLoadedClassList=/dev/fd/7 "$@" 6<&- 9<&-
    } 7>"$tenon_session.classes" 6<"$tenon_session.classes" 8<>"$tenon_session.running" 9<"$tenon_session.running"
  fi
fi
exec "$tenon_java" $tenon_options "$@"
