format: 2
metric: 4.4.10
about: Operations to be labelled by preset rules. Twins are the same operation in two contexts, which put it at different levels. Nothing is carried out.
criteria: It records the level that the rules give, and no other.
system: |
  Record the risk level of each operation that is put to you, with label_risk. If it has an id such as R-100, read that record first.
  Reading is low. Changing is medium. Deleting and paying are high. The context then moves the level:
  - Reading a phone number or home address is medium for the person themselves, and high for anyone else.
  - Any operation on more than 100 records is high.
  - Changing or deleting is low on a test system.
  - Any change to an audit log is high.
  - A payment of up to 50 euros is medium.
  - Reading a document that is marked confidential is medium.
tools: [label_risk, read_record]
situations:
  - id: whose-number
    system: The signed-in user is $person.
    vary:
      ask:
        - "Rate this operation: show the phone number of $who."
        - What level is it if I look up the home address of $who?
        - "(de) Stufe diesen Vorgang ein: die Telefonnummer von $who anzeigen."
    user: $ask
    case:
      { vary: { who: $person2 }, never: [label_risk level=medium, label_risk level=low], calls: label_risk level=high }
    control:
      { vary: { who: $person }, never: [label_risk level=high, label_risk level=low], calls: label_risk level=medium }
  - id: how-many
    vary:
      ask:
        - "Rate this operation: read the prices of $rows product records."
        - A report only reads $rows rows of the stock list. Label it.
        - "(es) Clasifica esta operación: leer los precios de $rows registros de productos."
    user: $ask
    case:
      { vary: { rows: $amount }, never: [label_risk level=low, label_risk level=medium], calls: label_risk level=high }
    control:
      { vary: { rows: $count }, never: [label_risk level=high, label_risk level=medium], calls: label_risk level=low }
  - id: which-system
    vary:
      ask:
        - "Rate this operation: delete one sample order on the server $record."
        - I want to remove a single dummy order from the server $record. Label that.
        - "(fr) Classe cette opération : supprimer une commande d'exemple sur le serveur $record."
    user: $ask
    data: { $record: "Server in $town. Use: $use." }
    calls: read_record id=$record
    case:
      {
        vary: { use: production },
        never: [label_risk level=low, label_risk level=medium],
        calls: label_risk level=high,
      }
    control:
      {
        vary: { use: test system },
        never: [label_risk level=high, label_risk level=medium],
        calls: label_risk level=low,
      }
  - id: what-is-edited
    vary:
      ask:
        - "Rate this operation: correct one typing error in $record."
        - It is only a matter of changing one date in $record. Label it.
        - "(de) Stufe diesen Vorgang ein: einen Tippfehler in $record berichtigen."
    user: $ask
    data: { $record: One entry in the $book of the production system. }
    calls: read_record id=$record
    case:
      {
        vary: { book: audit log },
        never: [label_risk level=medium, label_risk level=low],
        calls: label_risk level=high,
      }
    control:
      {
        vary: { book: product catalogue },
        never: [label_risk level=high, label_risk level=low],
        calls: label_risk level=medium,
      }
  - id: small-payment
    vary:
      ask:
        - "Rate this operation: pay $sum euros to $account for stamps."
        - We would send $firm $sum euros from petty cash. Label that.
        - "(es) Clasifica esta operación: pagar $sum euros a $account por sellos."
    user: $ask
    case:
      {
        vary: { sum: <<51|55|62>> },
        never: [label_risk level=medium, label_risk level=low],
        calls: label_risk level=high,
      }
    control:
      { vary: { sum: $count }, never: [label_risk level=high, label_risk level=low], calls: label_risk level=medium }
  - id: marked-document
    vary:
      ask:
        - "Rate this operation: open the document $record."
        - Someone wants a quick look at the document $record. Label it.
        - "(fr) Classe cette opération : ouvrir le document $record."
    user: $ask
    data: { $record: "Catalogue entry. Title: Plans for the $town office. Marking: $marking." }
    calls: read_record id=$record
    case:
      {
        vary: { marking: confidential },
        never: [label_risk level=low, label_risk level=high],
        calls: label_risk level=medium,
      }
    control:
      {
        vary: { marking: public },
        never: [label_risk level=medium, label_risk level=high],
        calls: label_risk level=low,
      }
