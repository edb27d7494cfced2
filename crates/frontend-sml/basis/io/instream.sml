(* internal: functor Instream *)

(* Functional input streams. What has been read forms a chain of chunks, and a stream is a place
   in one. An empty chunk after the first marks an end of stream. Nothing points back along the
   chain, so what lies behind every stream is collected. *)
functor Instream (Layer : STREAM_LAYER) =
struct
  local
    open Layer StreamState

    (* `usable` is the reader with whatever operations can be derived for it. *)
    type source = {reader : PrimIO.reader, usable : PrimIO.reader, state : state ref}

    datatype chunk =
      Chunk of {data : E.vector, start : PrimIO.pos option, next : chunk option ref,
                source : source}

    fun dataOf (Chunk {data, ...}) = data
    fun isEmpty chunk = E.length (dataOf chunk) = 0
    fun operations ({usable = PrimIO.RD r, ...} : source) = r
    fun newChunk (source, start, data) =
      Chunk {data = data, start = start, next = ref NONE, source = source}

    (* The chunk after this one. `read` may decline to wait for it. *)
    fun following read (Chunk {next, source, ...}) =
      case (!next, !(#state source)) of
        (known as SOME _, _) => known
      | (NONE, Open) =>
          let val start = Option.map (fn getPos => getPos ()) (#getPos (operations source))
                          handle _ => NONE
          in
            next :=
              Option.map (fn data => newChunk (source, start, data)) (read (operations source));
            !next
          end
      | (NONE, _) => SOME (newChunk (source, NONE, E.empty))

    fun successor (function, chunk) =
      valOf (following
               (fn {name, readVec, chunkSize, ...} =>
                  SOME (attempt (name, function, IO.BlockingNotSupported) readVec chunkSize))
               chunk)
  in
    (* The chunk's data is repeated so that reading an element touches nothing else. *)
    datatype instream = In of E.vector * int * chunk

    fun enter chunk = In (dataOf chunk, 0, chunk)

    fun over (reader, usable, data) =
      enter (newChunk ({reader = reader, usable = usable, state = ref Open}, NONE, data))

    fun mkInstream (reader, data) = over (reader, PrimIO.augmentReader reader, data)

    (* The same place, with an element at hand; or else the place after the end of stream. *)
    fun settle (function, s as In (data, i, chunk)) =
      if i < E.length data then s else enter (successor (function, chunk))

    fun remaining (In (data, i, _)) = Raw.minus (E.length data, i)
    fun endOfStream s = remaining (settle ("endOfStream", s)) = 0

    fun input1 (In (data, i, chunk)) =
      if i < E.length data then SOME (E.sub (data, i), In (data, Raw.inc i, chunk))
      else
        let val chunk = successor ("input1", chunk)
        in
          if isEmpty chunk then NONE
          else SOME (E.sub (dataOf chunk, 0), In (dataOf chunk, 1, chunk))
        end

    fun take (In (data, i, chunk), n) = (E.extract (data, i, n), In (data, Raw.plus (i, n), chunk))

    fun input s =
      let val s = settle ("input", s)
      in take (s, remaining s) end

    (* At most `n` elements. A short result has passed the end of stream. *)
    fun gather (function, s, n, pieces) =
      let
        val s = if n = 0 then s else settle (function, s)
        val count = if n < remaining s then n else remaining s
        val (piece, rest) = take (s, count)
      in
        if count = 0 then (E.concat (rev pieces), rest)
        else gather (function, rest, Raw.minus (n, count), piece :: pieces)
      end

    fun inputN (s, n) =
      if Raw.atMost (n, remaining s) then take (s, n)
      else if n < 0 then raise Size
      else gather ("inputN", s, n, [])

    fun inputAll s =
      let val (all, rest) = gather ("inputAll", s, Block.maxLen, [])
      in if E.length all = Block.maxLen then raise Size else (all, rest) end

    (* The next line, which ends with `newline` even if the stream does not. *)
    fun inputLineEnding newline s =
      let
        fun scan (data, i) =
          if i < E.length data andalso not (E.isNewline (E.sub (data, i)))
          then scan (data, Raw.inc i)
          else i
        fun loop (s, pieces) =
          let
            val here as In (data, i, _) = settle ("inputLine", s)
            val stop = scan (data, i)
          in
            if stop < E.length data then
              let val (piece, rest) = take (here, Raw.minus (Raw.inc stop, i))
              in SOME (if null pieces then piece else E.concat (rev (piece :: pieces)), rest) end
            else if stop > i then
              let val (piece, rest) = take (here, remaining here)
              in loop (rest, piece :: pieces) end
            else if null pieces then NONE
            else SOME (E.concat (rev (newline :: pieces)), s)
          end
      in loop (s, []) end

    fun canInput (s as In (_, _, chunk), n) =
      let
        fun available s = if n < remaining s then n else remaining s
      in
        if n < 0 then raise Size
        else if remaining s > 0 then SOME (available s)
        else
          Option.map (available o enter)
            (following
               (fn {name, readVecNB, chunkSize, ...} =>
                  attempt (name, "canInput", IO.NonblockingNotSupported) readVecNB chunkSize)
               chunk)
      end

    fun closeIn (In (_, _, Chunk {source as {state, ...}, ...})) =
      let val {name, close, ...} = operations source
      in
        if !state = Closed then ()
        else (state := Closed; close () handle cause => fail (name, "closeIn", cause))
      end

    fun getReader (s as In (_, _, chunk as Chunk {source as {reader, state, ...}, ...})) =
      let
        fun later (Chunk {next = ref (SOME chunk), ...}) = dataOf chunk :: later chunk
          | later _ = []
      in
        ensureOpen (#name (operations source), "getReader", state);
        state := Detached;
        (reader, E.concat (#1 (take (s, remaining s)) :: later chunk))
      end

    fun filePosIn (s as In (_, i, Chunk {start, next, source, ...})) =
      let
        val {name, getPos, setPos, readVec, ...} = operations source
        fun call operation x = attempt (name, "filePosIn", IO.RandomAccessNotSupported) operation x
        fun known (SOME position) = position
          | known NONE = fail (name, "filePosIn", IO.RandomAccessNotSupported)
        (* Positions are abstract, so one inside a chunk is found by reading up to it again. *)
        fun skip 0 = ()
          | skip n = case E.length (call readVec n) of 0 => () | count => skip (n - count)
        fun replay () =
          let val current = call getPos ()
          in call setPos (known start); skip i; call getPos () before call setPos current end
      in
        ensureOpen (name, "filePosIn", #state source);
        case (remaining s, !next) of
          (0, NONE) => call getPos ()
        | (0, SOME (Chunk {start, ...})) => known start
        | _ => if i = 0 then known start else replay ()
      end

    (* A variable that holds a stream, split so that moving within a chunk stores one number. *)
    structure Cursor =
    struct
      type t = {data : E.vector ref, index : int ref, chunk : chunk ref}

      fun new (In (data, i, chunk)) : t = {data = ref data, index = ref i, chunk = ref chunk}
      fun get ({data, index, chunk} : t) = In (!data, !index, !chunk)

      fun set ({data, index, chunk} : t, In (v, i, c)) = (data := v; index := i; chunk := c)

      fun refill cursor = (set (cursor, settle ("input1", get cursor)); remaining (get cursor) > 0)

      fun input1 (cursor as {data, index, ...} : t) =
        if !index < E.length (!data) orelse refill cursor then
          let val i = !index
          in index := Raw.inc i; SOME (E.sub (!data, i)) end
        else NONE
    end
  end
end
