(* public: signature OS_PATH
   internal: structure OSPath *)

signature OS_PATH =
sig
  exception Path
  exception InvalidArc
  val parentArc : string
  val currentArc : string
  val fromString : string -> {isAbs : bool, vol : string, arcs : string list}
  val toString : {isAbs : bool, vol : string, arcs : string list} -> string
  val validVolume : {isAbs : bool, vol : string} -> bool
  val getVolume : string -> string
  val getParent : string -> string
  val splitDirFile : string -> {dir : string, file : string}
  val joinDirFile : {dir : string, file : string} -> string
  val dir : string -> string
  val file : string -> string
  val splitBaseExt : string -> {base : string, ext : string option}
  val joinBaseExt : {base : string, ext : string option} -> string
  val base : string -> string
  val ext : string -> string option
  val mkCanonical : string -> string
  val isCanonical : string -> bool
  val mkAbsolute : {path : string, relativeTo : string} -> string
  val mkRelative : {path : string, relativeTo : string} -> string
  val isAbsolute : string -> bool
  val isRelative : string -> bool
  val isRoot : string -> bool
  val concat : string * string -> string
  val fromUnixPath : string -> string
  val toUnixPath : string -> string
end

(* WASI's paths are those of Unix on every host. *)
structure OSPath : OS_PATH =
struct
  exception Path
  exception InvalidArc

  val parentArc = ".."
  val currentArc = "."

  val isAbsolute = Place.isAbsolute
  fun isRelative path = not (isAbsolute path)
  fun isRoot path = path = "/"
  fun validVolume {isAbs = _ : bool, vol} = vol = ""
  fun getVolume (_ : string) = ""
  fun fromUnixPath (path : string) = path
  val toUnixPath = fromUnixPath

  fun after (path, i) = String.extract (path, i + 1, NONE)

  (* The index of the last such character, or ~1. *)
  fun lastIndex (c, path) =
    let fun loop i = if i < 0 orelse String.sub (path, i) = c then i else loop (i - 1)
    in loop (size path - 1) end

  fun arcsOf "" = []
    | arcsOf path =
        String.fields (fn c => c = #"/") (if isAbsolute path then after (path, 0) else path)

  fun fromString path = {isAbs = isAbsolute path, vol = "", arcs = arcsOf path}
  fun checkArc arc = if lastIndex (#"/", arc) < 0 then arc else raise InvalidArc

  fun toString {isAbs = false, arcs = "" :: _, vol = _} = raise Path
    | toString {isAbs, vol =
        "", arcs} = (if isAbs then "/" else "") ^ Place.join (map checkArc arcs)
    | toString _ = raise Path

  fun concat (path, tail) =
    if isAbsolute tail then raise Path
    else if path = "" orelse String.isSuffix "/" path then path ^ tail
    else path ^ "/" ^ tail

  fun splitDirFile path =
    let val i = lastIndex (#"/", path)
    in
      {dir = if i < 0 then "" else if i = 0 then "/" else substring (path, 0, i),
       file = after (path, i)}
    end

  fun joinDirFile {dir, file} = concat (dir, checkArc file)

  fun dir path = #dir (splitDirFile path)
  fun file path = #file (splitDirFile path)

  fun getParent "/" = "/"
    | getParent path =
        case splitDirFile path of
          {file = "", ...} => path ^ parentArc
        | {file = ".", ...} => path ^ "."
        | {file = "..", ...} => concat (path, parentArc)
        | {dir = "", ...} => currentArc
        | {dir, ...} => dir

  fun splitBaseExt path =
    let val i = lastIndex (#".", path)
    in
      if i > lastIndex (#"/", path) + 1 andalso i < size path - 1
      then {base = substring (path, 0, i), ext = SOME (after (path, i))}
      else {base = path, ext = NONE}
    end

  fun joinBaseExt {base, ext = NONE} = base
    | joinBaseExt {base, ext = SOME ""} = base
    | joinBaseExt {base, ext = SOME ext} = base ^ "." ^ ext

  fun base path = #base (splitBaseExt path)
  fun ext path = #ext (splitBaseExt path)

  fun mkCanonical path =
    let
      fun step ("..", []) = [parentArc]
        | step ("..", climbed as ".." :: _) = parentArc :: climbed
        | step move = Place.step move
    in
      if isAbsolute path then Place.toString (Place.follow ([], path))
      else
        case foldl step [] (Place.arcs path) of
          [] => currentArc
        | reversed => Place.join (rev reversed)
    end

  fun isCanonical path = mkCanonical path = path

  fun mkAbsolute {path, relativeTo} =
    if isRelative relativeTo then raise Path
    else if isAbsolute path then path
    else mkCanonical (concat (relativeTo, path))

  fun mkRelative {path, relativeTo} =
    let
      fun route (arc :: arcs, from as first :: rest) =
            if arc = first then route (arcs, rest) else climb (from, arc :: arcs)
        | route (arcs, from) = climb (from, arcs)
      and climb (from, arcs) = map (fn _ => parentArc) from @ arcs
    in
      if isRelative relativeTo then raise Path
      else if isRelative path then path
      else
        case route (if isRoot path then [] else arcsOf path, rev (Place.follow ([], relativeTo))) of
          [] => currentArc
        | [""] => currentArc
        | arcs as "" :: _ => Place.join (currentArc :: arcs)
        | arcs => Place.join arcs
    end
end
