(* A name inside a `let` is expansive, so it has one type, which a later use decides. *)
val reverse = let open List in rev end
val numbers = reverse [1, 2]
val words = reverse ["a"] (* error: mismatched types *)
val nothing = let type t = int in NONE end
val decided : string option = nothing

(* An earlier binding of the same declaration does not free the later one. *)
val 'a id = fn x : 'a => x and cell : 'a list ref = ref [] (* error: cannot stand for any type *)
