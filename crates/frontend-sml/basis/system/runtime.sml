(* public: val exnName
   internal: structure Runtime
   int: int32 *)

val exnName = _prim "exn.name" : exn -> string

(* How a program ends. The hooks are set by the units that need them, so that a program without
   streams or exit actions carries no code for them. *)
structure Runtime =
struct
  (* Flushes the open streams; given true, only those that can do so without allocating. *)
  val flushHook : (bool -> unit) option ref = ref NONE
  val exitHook : (unit -> unit) option ref = ref NONE

  fun flush frugal = case !flushHook of SOME flushAll => flushAll frugal | NONE => ()
  fun finish () = (case !exitHook of SOME run => run () | NONE => (); flush false)
  fun outOfMemory () = flush true handle _ => ()

  (* Passes the pieces of an exception's message to `emit`. *)
  fun describe (emit : string -> unit) e =
    let fun detail text = if Raw32.size text = 0 then () else (emit ": "; emit text)
    in
      emit (exnName e);
      case e of
        Wasi.Io {name, function, cause} =>
          (detail function; emit " \""; emit name; emit "\" failed: ";
           case cause of
             Wasi.SysErr (message, _) => emit message
           | _ => describe emit cause)
      | Wasi.SysErr (message, _) => detail message
      | _ => detail ((_prim "exn.text" : exn -> string) e)
    end

  fun complain s = ignore (Wasi.writeString (2, s))

  fun uncaught e =
    (flush false handle _ => ();
     complain "unhandled exception: ";
     describe complain e;
     complain "\n";
     finish () handle _ => ();
     Wasi.exit 1)
end
