(* Files and folders, in a scratch folder that is removed at the end. *)
fun show name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun quoted s = "\"" ^ String.toString s ^ "\""
fun maybe NONE = "NONE"
  | maybe (SOME s) = quoted s

structure F = OS.FileSys

fun write opener (name, text) =
  let val s = opener name in TextIO.output (s, text); TextIO.closeOut s end
fun read name = let val s = TextIO.openIn name in TextIO.inputAll s before TextIO.closeIn s end
fun failure f =
  (ignore (f ()); "succeeds")
  handle OS.SysErr (message, _) => message
       | IO.Io {name, cause = OS.SysErr (message, _), ...} => name ^ ": " ^ message
fun entries folder =
  let fun loop d = case F.readDir d of SOME name => name :: loop d | NONE => (F.closeDir d; [])
  in loop (F.openDir folder) end

val (start, scratch) = (F.getDir (), F.tmpName ())
val () = (F.remove scratch; F.mkDir scratch; F.chDir scratch; F.mkDir "a b")

val () = show "append" (fn () =>
  (write TextIO.openOut ("a b/t", "one\r\n"); write TextIO.openAppend ("a b/t", "two");
   quoted (read "a b/t")))
val () = show "size" (fn () => Position.toString (F.fileSize "a b/../a b/./t"))
val () = show "absolute" (fn () => quoted (read (OS.Path.concat (scratch, "a b/t"))))
val () = show "from below" (fn () => (F.chDir "a b"; F.realPath "../a b/t" before F.chDir ".."))
val () = show "same file" (fn () => Bool.toString (F.fileId "a b/t" = F.fileId "./a b//t"))
val () = show "entries" (fn () => String.concatWith "," (entries "."))
val () = show "time" (fn () =>
  (F.setTime ("a b/t", SOME (Time.fromSeconds 1000000)); Time.toString (F.modTime "a b/t")))
val () = show "access" (fn () =>
  Bool.toString (F.access ("a b/t", [F.A_READ, F.A_WRITE]) andalso not (F.access ("none", []))))
val () = show "missing" (fn () => failure (fn () => read "none"))
val () = show "file as folder" (fn () => failure (fn () => F.chDir "a b/t"))
val () = show "within a file" (fn () => failure (fn () => read "a b/t/."))
val () = show "distant times" (fn () =>
  (OS.Process.sleep (Time.fromSeconds ~1000000000000);
   failure (fn () => F.setTime ("a b/t", SOME (Time.fromSeconds 1000000000000)))))
val () = show "not empty" (fn () => failure (fn () => F.rmDir "a b"))
val () = show "error names" (fn () => maybe (Option.map OS.errorMsg (OS.syserror "noent")))

val () = show "many chunks" (fn () =>
  let val text = CharVector.tabulate (200000, fn i => chr (i mod 251))
  in write TextIO.openOut ("big", text); Bool.toString (read "big" = text) end)
val () = show "position" (fn () =>
  let val s = BinIO.openIn "big"
  in
    ignore (BinIO.inputN (s, 70000));
    Position.toString (BinIO.StreamIO.filePosIn (BinIO.getInstream s))
    ^ " " ^ Int.toString (Word8Vector.length (BinIO.inputAll s)) before BinIO.closeIn s
  end)
val () = show "overwrite" (fn () =>
  let
    val s = TextIO.openOut "big"
    val mark = (TextIO.output (s, "ab"); TextIO.getPosOut s)
  in
    TextIO.output (s, "cdef"); TextIO.setPosOut (s, mark); TextIO.output1 (s, #"X");
    TextIO.closeOut s; F.rename {old = "big", new = "small"}; read "small"
  end)
val () = show "closed is at its end" (fn () =>
  let val s = TextIO.openIn "small"
  in ignore (TextIO.input1 s); TextIO.closeIn s; quoted (TextIO.inputAll s) end)

val () = (app F.remove ["small", "a b/t"]; F.rmDir "a b"; F.chDir start; F.rmDir scratch)
