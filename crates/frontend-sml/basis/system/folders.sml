(* internal: structure Folders *)

(* WASI has no current folder and no absolute paths: every path is relative to a folder that the
   host opened beforehand. This keeps the current folder, and finds the opened one for a path.

   The folder that the host names "." is where the program starts, and the variable PWD says where
   that is. *)
structure Folders =
struct
  local
    val prestat = _import "wasi_snapshot_preview1" "fd_prestat_get" : int32 * int32 -> int32
    val prestatName =
      _import "wasi_snapshot_preview1" "fd_prestat_dir_name" : int32 * int32 * int32 -> int32

    fun named fd =
      if prestat (fd, 0) <> 0 then []
      else
        let val n = Wasi.load32 4
        in
          Errno.check (prestatName (fd, Wasi.transfer, n));
          (Wasi.loadString (Wasi.transfer, n), fd) :: named (fd + 1)
        end

    fun discover () =
      let
        val folders = named 3
        val start =
          if List.all (Place.isAbsolute o #1) folders then []
          else
            case HostStrings.variable "PWD" handle Wasi.SysErr _ => NONE of
              SOME path => Place.follow ([], path)
            | NONE => ["current"]
        fun locate (name, fd) = (Place.follow (start, name), fd)
      in {current = ref start, opened = map locate folders} end

    val known : {current : Place.t ref, opened : (Place.t * int32) list} option ref = ref NONE
  in
    fun state () =
      case !known of
        SOME state => state
      | NONE => (known := SOME (discover ()); state ())
  end

  fun current () = #current (state ())

  (* The nearest opened folder that holds a place, and the arcs from there. *)
  fun enclosing (place, below) =
    case (List.find (fn (folder, _) => folder = place) (#opened (state ())), place) of
      (SOME (_, fd), _) => SOME (fd, below)
    | (NONE, arc :: parent) => enclosing (parent, arc :: below)
    | (NONE, []) => NONE

  fun staysInside (depth, ".." :: rest) = depth > 0 andalso staysInside (depth - 1, rest)
    | staysInside (depth, _ :: rest) = staysInside (depth + 1, rest)
    | staysInside (_, []) = true

  val longestPath = 4096

  (* An opened folder and a path within it. A ".." after a name is left to the host, which knows
     whether that name is a link, unless it climbs out of the opened folder. *)
  fun resolve path =
    let
      fun climb (place, ".." :: rest) = climb (Place.step ("..", place), rest)
        | climb (place, rest) = List.revAppend (rest, place)
      fun endsWith suffix = TextSpan.isSuffix (suffix, Block.ofVector path)
      fun relative [] = "."
        | relative below =
            Place.join below ^ (if endsWith "/" orelse endsWith "/." then "/" else "")
      fun asText () = enclosing (Place.follow (!(current ()), path), [])
      fun locate () =
        case enclosing (climb (Place.origin (!(current ()), path), Place.arcs path), []) of
          found as SOME (_, below) => if staysInside (0, below) then found else asText ()
        | NONE => asText ()
    in
      if path = "" then Errno.fail Errno.noEntry
      else if size path > longestPath then Errno.fail Errno.nameTooLong
      else if TextSpan.search ("\000", Block.ofVector path) >= 0 then Errno.fail Errno.invalid
      else
        case locate () of
          SOME (fd, below) => (fd, relative below)
        | NONE => Errno.fail Errno.notCapable
    end

  (* Copies a resolved path into raw memory, and gives the three arguments that name it. *)
  fun pass (address, (fd, path)) =
    let val n = Raw32.size path
    in Wasi.toMemory (address, Raw32.thaw path, 0, n); (fd, address, n) end

  fun argument path = pass (256, resolve path)
end
