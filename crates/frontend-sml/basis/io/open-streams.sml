(* internal: structure OpenStreams *)

(* The output streams to flush when the program ends. They are listed newest first, so a stream
   that writes into another is flushed before it. *)
structure OpenStreams =
struct
  datatype entry =
    Entry of {flush : bool -> unit, newer : entry option ref, older : entry option ref}

  val newest : entry option ref = ref NONE

  (* One stream's failure does not keep the others from being flushed. *)
  fun flushFrom (NONE, _) = ()
    | flushFrom (SOME (Entry {flush, older, ...}), frugal) =
        (flush frugal handle e => (flushFrom (!older, frugal); raise e);
         flushFrom (!older, frugal))

  fun setNewer (SOME (Entry {newer, ...}), entry) = newer := entry
    | setNewer (NONE, _) = ()

  fun add flush =
    let val entry = Entry {flush = flush, newer = ref NONE, older = ref (!newest)}
    in
      Runtime.flushHook := SOME (fn frugal => flushFrom (!newest, frugal));
      setNewer (!newest, SOME entry);
      newest := SOME entry;
      entry
    end

  fun remove (Entry {newer, older, ...}) =
    (setNewer (!older, !newer);
     case !newer of
       SOME (Entry {older = link, ...}) => link := !older
     | NONE => newest := !older)
end
