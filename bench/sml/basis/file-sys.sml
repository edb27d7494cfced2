(* N is the number of files in a folder. *)
fun run n =
  let
    open OS.FileSys
    val paths = List.tabulate (n, fn i => "folder/" ^ Int.toString i)
    val () = (mkDir "folder"; app (BinIO.closeOut o BinIO.openOut) paths)
    val listing = openDir "folder"
    fun files sum =
      case readDir listing of
        SOME name => files (sum + count (not (isDir ("folder/" ^ name))))
      | NONE => sum
  in
    [files 0] before (closeDir listing; app remove paths; rmDir "folder")
  end

structure Main = Repeat (val work = 20000 val run = run)
