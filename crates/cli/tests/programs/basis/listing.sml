(* A folder whose names take several calls to the host is emptied while it is read. *)
(* test: large *)
structure F = OS.FileSys

fun name i = "many/" ^ StringCvt.padLeft #"0" 200 (Int.toString i)
val () = F.mkDir "many"
val () = app (TextIO.closeOut o TextIO.openOut) (List.tabulate (1000, name))

val stream = F.openDir "many"
fun count action =
  case F.readDir stream of
    SOME entry => (action ("many/" ^ entry); 1 + count action)
  | NONE => 0
fun report action = (print (Int.toString (count action) ^ "\n"); F.rewindDir stream)

val () = app report [ignore, F.remove, ignore]
val () = (F.closeDir stream; F.rmDir "many")
val () = ignore (F.readDir stream) handle OS.SysErr (message, _) => print (message ^ "\n")
