(* internal: structure Host
   int: int32 *)

(* How strings, byte vectors and exceptions cross in an `_import` or an `_export`.

   Bytes wait on a stack, the first argument on top. The host pushes and pops them by calling `send`
   and `receive`, which move them through Wasi.transfer a piece at a time. After a call, the word at
   address 0 says how it ended; an exception's message is then on the stack. *)
structure Host =
struct
  local
    val (returned, raised, raisedAgain) = (0, 1, 2)
    val stack : char array list ref = ref []
    val thrown : char array option ref = ref NONE

    fun top () = case !stack of bytes :: _ => bytes | [] => (_prim "trap" : unit -> char array) ()
    fun drop () = case !stack of _ :: below => stack := below | [] => ()
    fun push bytes = stack := bytes :: !stack

    fun pieceAt (start, length) =
      let val rest = Raw32.-- (length, start)
      in if rest < Wasi.transferSize then rest else Wasi.transferSize end
  in
    fun send (start, length) =
      (if start = 0 then push (Raw32.new length) else ();
       Wasi.fromMemory (top (), start, Wasi.transfer, pieceAt (start, length)))

    fun receive start =
      let
        val bytes = top ()
        val length = Raw32.length bytes
        val count = pieceAt (start, length)
      in
        Wasi.toMemory (Wasi.transfer, bytes, start, count);
        if Raw32.++ (start, count) = length then drop () else ();
        length
      end

    fun pushString (s : string) = push (Raw32.thaw s)
    fun popString () : string = Raw32.freeze (top ()) before drop ()
    fun pushBytes v = pushString ((_prim "cast" : word8 vector -> string) v)
    fun popBytes () = (_prim "cast" : string -> word8 vector) (popString ())

    (* Ends an export. It also precedes an import, so a host that never throws need not know. *)
    fun succeed () = Wasi.store32 (0, returned)

    fun rethrow () =
      let val message = popString ()
      in thrown := SOME (Raw32.thaw message); raise Fail message end

    fun afterImport () = if Wasi.load32 0 = returned then () else rethrow ()

    (* Arrays are equal only if they are the same one, so this knows the host's own exception. *)
    fun isThrown (Fail message) =
          (case !thrown of SOME last => last = Raw32.thaw message | NONE => false)
      | isThrown _ = false

    fun fail e =
      if isThrown e then Wasi.store32 (0, raisedAgain)
      else (pushString (exnMessage e); Wasi.store32 (0, raised))
  end
end
