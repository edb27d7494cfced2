structure Ticket = struct fun issue name = name ^ "-" ^ Int.toString (Counter.next ()) end
