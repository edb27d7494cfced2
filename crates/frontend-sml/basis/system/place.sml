(* internal: structure Place *)

(* Paths as text. A place is the arcs of an absolute path, last first. *)
structure Place =
struct
  type t = string list

  fun arcs path =
    List.filter (fn arc => arc <> ".")
      (TextSpan.split (false, Block.share) (fn c => c = #"/") (Block.ofVector path))

  fun join arcs = TextSpan.concatWith Block.ofVector ("/", arcs)
  fun toString place = "/" ^ join (rev place)
  fun isAbsolute path = size path > 0 andalso Raw.sub (path, 0) = #"/"

  (* Moves by one arc, as if there were no links. *)
  fun step ("..", []) = []
    | step ("..", _ :: parent) = parent
    | step (arc, place) = arc :: place

  fun origin (place, path) = if isAbsolute path then [] else place
  fun follow (place, path) = foldl step (origin (place, path)) (arcs path)
end
